# Each tests/unit/NAME_test.c is a cmocka program, run from the project's root.
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)

file(GLOB support_sources CONFIGURE_DEPENDS tests/support/*.c)
list(FILTER support_sources EXCLUDE REGEX "_windows\\.c$")
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC tests)
target_link_libraries(test_support PUBLIC penumbra_core PkgConfig::CMOCKA)

function(add_unit_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES TIMEOUT 300
    ENVIRONMENT "${PENUMBRA_TEST_ENVIRONMENT};PENUMBRA=${PROJECT_BINARY_DIR}/penumbra")
endfunction()

file(GLOB test_sources CONFIGURE_DEPENDS tests/unit/*_test.c)
foreach(source IN LISTS test_sources)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE test_support)
  if(NOT name STREQUAL pictures_test)
    add_unit_test(${name} ${name})
  endif()
endforeach()

# It compiles the manual's C examples against the library.
add_dependencies(docs_examples_test penumbra penumbra_shared)
set_property(TEST docs_examples_test APPEND PROPERTY ENVIRONMENT CC=${CMAKE_C_COMPILER}
  CFLAGS=$<$<BOOL:${PENUMBRA_SANITIZE}>:-fsanitize=address,undefined>)

# A test for each file, so that they run side by side.
file(GLOB picture_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tests/pictures tests/pictures/*.txt)
foreach(file IN LISTS picture_files)
  add_unit_test(pictures/${file} pictures_test ${file})
endforeach()
