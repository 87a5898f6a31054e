# Each tests/unit/NAME_test.c is a cmocka program, run from the project's root.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
list(FILTER support_sources EXCLUDE REGEX "_windows\\.c$")
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC tests)
target_link_libraries(test_support PUBLIC penumbra_core PkgConfig::CMOCKA)

file(GLOB test_sources CONFIGURE_DEPENDS tests/unit/*_test.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  add_test(NAME ${name} COMMAND ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300
    ENVIRONMENT "XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache;PENUMBRA=${PROJECT_BINARY_DIR}/penumbra")
endforeach()
