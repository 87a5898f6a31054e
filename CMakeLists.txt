cmake_minimum_required(VERSION 3.22)
project(Penumbra VERSION 0.3.1 LANGUAGES C)

option(PENUMBRA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PENUMBRA_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(PENUMBRA_WERROR "Treat compiler warnings as errors" OFF)
option(PENUMBRA_TESTS "Build the tests" OFF)
option(PENUMBRA_FUZZ "Link the fuzz targets to libFuzzer; needs Clang, the tests and PENUMBRA_SANITIZE" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include(GNUInstallDirs)
# Where to install what the library finds with system_own_file. In the build tree such files lie at the top.
set(PENUMBRA_OWN_FOLDER ${CMAKE_INSTALL_LIBDIR}/penumbra-${PROJECT_VERSION})

add_compile_definitions(_GNU_SOURCE PENUMBRA_VERSION="${PROJECT_VERSION}")
# Without contraction, arithmetic gives the same bits on every processor.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
  -Wvla -Wno-missing-field-initializers -Wno-unused-value $<$<BOOL:${PENUMBRA_WERROR}>:-Werror>)
if(PENUMBRA_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  if(CMAKE_C_COMPILER_ID STREQUAL Clang)
    # GCC defines this by itself. Without it, arenas would hide their overruns.
    add_compile_definitions(__SANITIZE_ADDRESS__)
    # The end of an empty list is NULL + 0, which the next C standard allows. Only Clang's form of this check reports it.
    add_compile_options(-fno-sanitize=pointer-overflow)
    # Its sanitizer cannot pass on the exceptions of a C++ library unless their run time was there at the start.
    add_link_options(LINKER:--no-as-needed -lstdc++)
  endif()
elseif(PENUMBRA_SANITIZE_THREADS)
  add_compile_options(-O1 -fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

# GCC's leak check sometimes crashes on the thread-local data of a library that was opened late, as LLVM is.
set(PENUMBRA_TEST_ENVIRONMENT XDG_CACHE_HOME=${PROJECT_BINARY_DIR}/cache ASAN_OPTIONS=intercept_tls_get_addr=0)

find_package(Threads REQUIRED)

file(GLOB_RECURSE library_files CONFIGURE_DEPENDS library/*)
add_custom_command(OUTPUT library_files.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/library -DOUTPUT=library_files.c
    -DHEADER=base/files.h -DTYPE=EmbeddedFile -DNAME=library -DPREFIX=<library>/
    -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${library_files} cmake/embed.cmake VERBATIM)

if(WIN32)
  include(cmake/windows.cmake)
  return()
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB core_sources CONFIGURE_DEPENDS src/*/*.c)
list(FILTER core_sources EXCLUDE REGEX "_windows\\.c$")
add_library(penumbra_core STATIC ${core_sources} library_files.c)
file(RELATIVE_PATH programs_to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
set_property(SOURCE src/base/system_common.c PROPERTY COMPILE_DEFINITIONS PROGRAMS_TO_LIBRARIES="${programs_to_libraries}")
target_include_directories(penumbra_core PUBLIC src include)
target_link_libraries(penumbra_core PUBLIC Threads::Threads PkgConfig::JANSSON ${CMAKE_DL_LIBS} m)

include(cmake/cpu_device.cmake)
include(cmake/vulkan_device.cmake)
include(cmake/program.cmake)
include(cmake/language.cmake)
include(cmake/viewer.cmake)
include(cmake/scripts.cmake)
include(cmake/library.cmake)

add_executable(scenes_bench EXCLUDE_FROM_ALL benchmarks/scenes.c)
target_link_libraries(scenes_bench PRIVATE penumbra_core)

if(PENUMBRA_TESTS)
  enable_testing()
  include(cmake/tests.cmake)
  include(cmake/fuzz.cmake)
endif()
