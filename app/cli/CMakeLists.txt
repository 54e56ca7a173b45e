find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS program_options)
find_package(Threads REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(volery-cli ${sources})
volery_build_by_folder(volery-cli PRECOMPILED core-light-headers)
target_link_libraries(volery-cli
    PRIVATE Volery::core Boost::program_options Qt6::Core Threads::Threads)
if(TARGET volery-mpi-module)
    add_dependencies(volery-cli volery-mpi-module)
endif()
install(TARGETS volery-cli DESTINATION bin)
