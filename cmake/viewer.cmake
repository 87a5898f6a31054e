# The `view` command's server, with its page built in.
set(page ${PROJECT_SOURCE_DIR}/tools/viewer/page)
file(GLOB page_files CONFIGURE_DEPENDS ${page}/*)
add_custom_command(OUTPUT page_files.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${page} -DOUTPUT=page_files.c -DHEADER=${page}/../viewer.h -DTYPE=PageFile -DNAME=page
    -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${page_files} cmake/embed.cmake VERBATIM)

file(GLOB viewer_sources CONFIGURE_DEPENDS tools/viewer/*.c)
option(PENUMBRA_VIEWER "Build the viewer, if CivetWeb is installed" ON)
find_path(CIVETWEB_HEADERS civetweb.h)
set(absent ${PROJECT_SOURCE_DIR}/tools/viewer/absent.c)
if(NOT PENUMBRA_VIEWER OR NOT CIVETWEB_HEADERS)
  message(STATUS "Building without the viewer, which needs CivetWeb (libcivetweb-dev)")
  list(FILTER viewer_sources EXCLUDE REGEX "/server\\.c$")
  target_sources(penumbra PRIVATE ${viewer_sources})
  return()
endif()
list(REMOVE_ITEM viewer_sources ${absent})
target_sources(penumbra PRIVATE ${viewer_sources} page_files.c)
open_at_run_time(civetweb civetweb.h tools/viewer/server.c)
target_include_directories(penumbra SYSTEM PRIVATE ${CIVETWEB_HEADERS})

# Each tests/viewer/NAME.test.js drives the program, in Chromium or over HTTP.
if(PENUMBRA_TESTS)
  enable_testing()
  file(GLOB viewer_tests CONFIGURE_DEPENDS tests/viewer/*.test.js)
  foreach(source IN LISTS viewer_tests)
    get_filename_component(name ${source} NAME_WE)
    add_test(NAME viewer_${name}_test COMMAND node ${source} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(viewer_${name}_test PROPERTIES TIMEOUT 300
      ENVIRONMENT "${PENUMBRA_TEST_ENVIRONMENT};PENUMBRA=${PROJECT_BINARY_DIR}/penumbra")
  endforeach()
endif()
