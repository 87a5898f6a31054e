cmake_minimum_required(VERSION 3.22)
project(Penumbra VERSION 0.1.0 LANGUAGES C)

option(PENUMBRA_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(PENUMBRA_WERROR "Treat compiler warnings as errors" OFF)
option(PENUMBRA_TESTS "Build the tests" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_BUILD_RPATH "$ORIGIN")

add_compile_definitions(_GNU_SOURCE PENUMBRA_VERSION="${PROJECT_VERSION}")
# Without contraction, arithmetic gives the same bits on every processor.
add_compile_options(-ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes
  -Wvla -Wno-missing-field-initializers -Wno-unused-value $<$<BOOL:${PENUMBRA_WERROR}>:-Werror>)
if(PENUMBRA_SANITIZE)
  add_compile_options(-O1 -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  # The sanitizer's dlopen sees the program's RPATH, but not its RUNPATH.
  add_link_options(-fsanitize=address,undefined -Wl,--disable-new-dtags)
endif()

find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET jansson)

file(GLOB_RECURSE library_files CONFIGURE_DEPENDS library/*)
add_custom_command(OUTPUT library_files.c
  COMMAND ${CMAKE_COMMAND} -DFOLDER=${PROJECT_SOURCE_DIR}/library -DOUTPUT=library_files.c
    -DHEADER=base/files.h -DTYPE=EmbeddedFile -DNAME=library -DPREFIX=<library>/
    -P ${PROJECT_SOURCE_DIR}/cmake/embed.cmake
  DEPENDS ${library_files} cmake/embed.cmake VERBATIM)

file(GLOB core_sources CONFIGURE_DEPENDS src/*/*.c)
add_library(penumbra_core STATIC ${core_sources} library_files.c)
target_include_directories(penumbra_core PUBLIC src include)
target_link_libraries(penumbra_core PUBLIC Threads::Threads PkgConfig::JANSSON ${CMAKE_DL_LIBS} m)

include(cmake/cpu_device.cmake OPTIONAL)
include(cmake/vulkan_device.cmake)
include(cmake/program.cmake OPTIONAL)
include(cmake/language.cmake)
include(cmake/viewer.cmake)

if(PENUMBRA_TESTS)
  enable_testing()
  include(cmake/tests.cmake)
endif()
