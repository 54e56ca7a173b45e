set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
find_package(Boost 1.74 QUIET CONFIG COMPONENTS mpi)
if(NOT MPI_FOUND OR NOT TARGET Boost::mpi)
    message(STATUS "Boost.MPI was not found, so sweeps will run on one machine only")
    return()
endif()

# volery-cli loads this under mpirun or srun, and so links no MPI itself.
add_library(volery-mpi-module MODULE module.cpp)
set_target_properties(volery-mpi-module PROPERTIES
    PREFIX ""
    OUTPUT_NAME mpi
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/volery)
target_link_libraries(volery-mpi-module PRIVATE Volery::core Boost::mpi MPI::MPI_CXX)
target_link_options(volery-mpi-module PRIVATE LINKER:--no-undefined)
