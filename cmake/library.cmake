# libpenumbra, shared and static, with its packages for pkg-config and CMake.
# Both are made of one object, linked from all of penumbra_core, in which only the pn_ names are still global.
add_custom_command(OUTPUT penumbra.o
  COMMAND ${CMAKE_C_COMPILER} -r -nostdlib -Wl,--whole-archive $<TARGET_FILE:penumbra_core> -o penumbra.o
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=pn_* penumbra.o
  DEPENDS penumbra_core VERBATIM)
add_custom_target(penumbra_object DEPENDS penumbra.o)

set(dependencies ${JANSSON_LDFLAGS} ${ASSET_LIBRARIES_LDFLAGS} -pthread -ldl -lm)
list(REMOVE_DUPLICATES dependencies)
foreach(folder IN LISTS CMAKE_C_IMPLICIT_LINK_DIRECTORIES)
  list(REMOVE_ITEM dependencies -L${folder})
endforeach()

foreach(kind shared static)
  string(TOUPPER ${kind} type)
  add_library(penumbra_${kind} ${type} penumbra.o)
  add_dependencies(penumbra_${kind} penumbra_object)
  set_target_properties(penumbra_${kind} PROPERTIES OUTPUT_NAME penumbra LINKER_LANGUAGE C)
  target_include_directories(penumbra_${kind} INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(penumbra_${kind} PRIVATE ${dependencies})
endforeach()
add_library(Penumbra::penumbra ALIAS penumbra_shared)
add_library(Penumbra::penumbra_static ALIAS penumbra_static)

# A descriptor that gains a field changes the binary interface, so each minor version has a soname of its own.
set_target_properties(penumbra_shared PROPERTIES EXPORT_NAME penumbra VERSION ${PROJECT_VERSION}
  SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
target_link_options(penumbra_shared PRIVATE LINKER:--as-needed)

# system_own_file looks along a program's run path.
target_link_options(penumbra_static INTERFACE $<BUILD_INTERFACE:LINKER:-rpath,${PROJECT_BINARY_DIR}>
  $<INSTALL_INTERFACE:LINKER:-rpath,$<INSTALL_PREFIX>/${CMAKE_INSTALL_LIBDIR}>)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Penumbra)
install(TARGETS penumbra_shared penumbra_static EXPORT Penumbra)
install(EXPORT Penumbra NAMESPACE Penumbra:: FILE PenumbraConfig.cmake DESTINATION ${package_folder})
install(DIRECTORY include/penumbra TYPE INCLUDE)
include(CMakePackageConfigHelpers)
write_basic_package_version_file(${PROJECT_BINARY_DIR}/PenumbraConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES ${PROJECT_BINARY_DIR}/PenumbraConfigVersion.cmake DESTINATION ${package_folder})

# A linker that is given -lpenumbra takes the shared library, so the static one has a package of its own.
function(install_pkg_config name library)
  file(RELATIVE_PATH libraries_to_headers ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/penumbra.pc.in ${name}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()
list(JOIN dependencies " " dependency_flags)
install_pkg_config(penumbra "-L\${libdir} -lpenumbra")
install_pkg_config(penumbra-static "\${libdir}/libpenumbra.a ${dependency_flags}")

# For scripts/make-deb, which cannot see these in the program.
get_property(run_time_libraries GLOBAL PROPERTY run_time_libraries)
list(JOIN run_time_libraries "\n" run_time_libraries)
file(GENERATE OUTPUT run-time-libraries.txt CONTENT "${run_time_libraries}\n")

if(PENUMBRA_TESTS AND TARGET penumbra-llvm AND NOT PENUMBRA_SANITIZE_THREADS)
  enable_testing()
  add_test(NAME install_test COMMAND ${PROJECT_SOURCE_DIR}/tests/install/install_test.sh ${PROJECT_BINARY_DIR})
  set_tests_properties(install_test PROPERTIES TIMEOUT 300
    ENVIRONMENT "${PENUMBRA_TEST_ENVIRONMENT};CC=${CMAKE_C_COMPILER};CFLAGS=$<$<BOOL:${PENUMBRA_SANITIZE}>:-fsanitize=address,undefined>")
endif()
