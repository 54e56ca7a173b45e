find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(GEOS 3.10 REQUIRED CONFIG)
find_package(PkgConfig REQUIRED)
pkg_check_modules(hdf5 REQUIRED IMPORTED_TARGET hdf5)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/core/(behaviour/plugin|mpi|pictures)/[^/]*$")
add_library(volery-core SHARED ${sources})
add_library(Volery::core ALIAS volery-core)
volery_publish_headers(volery-core volery)

# No fused multiply-add anywhere, so that every instruction set gives the same bits.
set(own_options -fno-math-errno -fno-trapping-math -fno-semantic-interposition)
target_compile_options(volery-core PUBLIC -ffp-contract=off PRIVATE ${own_options})
# GCC 12 vectorises a pair of conversions from double to float and back, and then drops both.
target_compile_options(volery-core PUBLIC $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)
target_compile_features(volery-core PUBLIC cxx_std_20)
target_link_libraries(volery-core
    PUBLIC $<BUILD_INTERFACE:fmt::fmt>
    PRIVATE Boost::headers GEOS::geos_c PkgConfig::hdf5 Qt6::Core TBB::tbb tomlplusplus::tomlplusplus
        ${CMAKE_DL_LIBS})
# Or a program's less optimised copies of inline functions and templates would replace the library's.
target_link_options(volery-core PRIVATE LINKER:-Bsymbolic-functions)
set_property(SOURCE engine/version.cpp
    PROPERTY COMPILE_DEFINITIONS VOLERY_VERSION="${PROJECT_VERSION}")

# The loops that run for every agent at every step are worth vectorising.
set_source_files_properties(engine/cell_grid.cpp engine/cell_sort.cpp engine/deposits.cpp
    engine/movement.cpp
    PROPERTIES COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)

set_property(TARGET volery-core PROPERTY EXPORT_NAME core)
install(TARGETS volery-core EXPORT Volery DESTINATION lib INCLUDES DESTINATION include)

add_subdirectory(behaviour/plugin)
if(VOLERY_MPI)
    add_subdirectory(mpi)
endif()
if(VOLERY_GUI)
    add_subdirectory(pictures)
endif()

set(usual_headers
    algorithm charconv chrono cmath deque filesystem fstream functional mutex numeric set thread
    unordered_map fmt/core.h volery/behaviour/behaviour.h volery/engine/state.h)
volery_precompile(core-headers HEADERS ${usual_headers} LIBRARIES Volery::core OPTIONS ${own_options})
volery_precompile(core-light-headers
    HEADERS ${usual_headers} volery/run/runner.h volery/scenario/file.h
    LIBRARIES Volery::core
    OPTIONS ${own_options} ${light_optimisation})

# The light folders are linked last, since the linker keeps the first copy of a template.
set(light_folders "sweep behaviour/loader io/checkpoints io/video session")
string(REPLACE " " "|" pattern ${light_folders})
set(light_sources ${sources})
list(FILTER light_sources INCLUDE REGEX "/core/(${pattern})/[^/]*$")
list(REMOVE_ITEM sources ${light_sources})
volery_build_by_folder(volery-core SOURCES ${sources} PRECOMPILED core-headers TOGETHER
    "base behaviour"
    "geometry geometry/navigation geometry/walls"
    "io io/drawings io/hdf5 io/trajectories"
    "run metrics plots")
volery_build_by_folder(volery-core SOURCES ${light_sources} PRECOMPILED core-light-headers
    TOGETHER ${light_folders})
