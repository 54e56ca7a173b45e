find_package(fmt REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(volery-core SHARED ${sources})
add_library(Volery::core ALIAS volery-core)
volery_publish_headers(volery-core volery)

# No fused multiply-add anywhere, so that every instruction set gives the same bits.
target_compile_options(volery-core
    PUBLIC -ffp-contract=off
    PRIVATE -fno-math-errno -fno-trapping-math -fno-semantic-interposition)
target_link_libraries(volery-core
    PUBLIC fmt::fmt
    PRIVATE Qt6::Core TBB::tbb tomlplusplus::tomlplusplus)
set_property(SOURCE engine/version.cpp
    PROPERTY COMPILE_DEFINITIONS VOLERY_VERSION="${PROJECT_VERSION}")
