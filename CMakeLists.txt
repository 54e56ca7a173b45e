cmake_minimum_required(VERSION 3.25)
project(Volery VERSION 0.1.0 LANGUAGES CXX
    DESCRIPTION "A workbench for research on flocking and collective behaviour")

option(VOLERY_GUI "Build the workbench (needs Qt Widgets and OpenGL)" ON)
option(VOLERY_MPI "Let sweeps run under mpirun or srun, if Boost.MPI is found" ON)
option(VOLERY_BASELINE_ONLY "Build plugins without AVX2 and AVX-512, which is quicker" OFF)
option(VOLERY_WERROR "Treat compiler warnings as errors" OFF)
set(VOLERY_COMPILE_ALONE "" CACHE STRING
    "Sources being worked on, such as core/run/runner.cpp, to compile apart from their folders")
include(CMakeDependentOption)
cmake_dependent_option(BUILD_TESTING "Build the tests and benchmarks" ON VOLERY_GUI OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_LINK_DEPENDS_NO_SHARED ON)
set(CMAKE_COMPILE_WARNING_AS_ERROR ${VOLERY_WERROR})
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# The build tree has the shape of an installation, so programs find plugins and examples one way.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_INSTALL_RPATH $ORIGIN/../lib)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON) # For libraries in a private prefix, as on clusters.
set(CMAKE_BUILD_WITH_INSTALL_RPATH ON) # CMake's own ends in an empty entry: the current folder.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/share/volery ${PROJECT_BINARY_DIR}/share/doc/volery)
foreach(part README.md CHANGELOG.md LICENSE docs)
    file(CREATE_LINK ${PROJECT_SOURCE_DIR}/${part}
        ${PROJECT_BINARY_DIR}/share/doc/volery/${part} SYMBOLIC)
endforeach()
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/resources/examples
    ${PROJECT_BINARY_DIR}/share/volery/examples SYMBOLIC)

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    # Paths relative to the checkout let clones in different folders share one cache. The depend mode
    # saves preprocessing each unit twice.
    set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
        CCACHE_DEPEND=1 ${CCACHE})
endif()
add_compile_options(-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=)

# By default GCC collects its garbage so often that a large unit takes a sixth longer.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)

# Designated initialisers leave members at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wconversion -Wno-sign-conversion -Wshadow
    -Wno-missing-field-initializers)

# For code that handles no agent and no pixel. It compiles about a fifth faster.
set(light_optimisation $<$<CONFIG:Release>:-O1>)

include(resources/cmake/compile_units.cmake)

# Lets whatever links `target` include the current folder's headers as "PREFIX/...". The checkout's
# root is on no include path, so a layer cannot include one that it does not link.
function(volery_publish_headers target prefix)
    set(root ${PROJECT_BINARY_DIR}/include/${target})
    file(MAKE_DIRECTORY ${root})
    file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${prefix} SYMBOLIC)
    target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${root}>)
endfunction()

# Builds lib/volery/NAME.so as the target volery-NAME-module; further arguments are libraries. A
# program loads it only when it is needed, and so links none of those itself.
function(volery_add_module name source)
    set(target volery-${name}-module)
    add_library(${target} MODULE ${source})
    set_target_properties(${target} PROPERTIES
        PREFIX ""
        OUTPUT_NAME ${name}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/volery
        INSTALL_RPATH $ORIGIN/..)
    target_link_libraries(${target} PRIVATE Volery::core ${ARGN})
    target_link_options(${target} PRIVATE LINKER:--no-undefined)
    install(TARGETS ${target} DESTINATION lib/volery)
endfunction()

find_package(Qt6 6.4 REQUIRED COMPONENTS Core)

add_subdirectory(core)
add_subdirectory(plugins)
add_subdirectory(app/cli)
if(VOLERY_GUI)
    add_subdirectory(widgets)
    add_subdirectory(app/workbench)
endif()
add_subdirectory(resources)
if(BUILD_TESTING)
    enable_testing()
    add_subdirectory(tests)
endif()
