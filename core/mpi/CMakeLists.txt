set(MPI_CXX_SKIP_MPICXX ON)
find_package(MPI QUIET COMPONENTS CXX)
find_package(Boost 1.74 QUIET CONFIG COMPONENTS mpi)
if(NOT MPI_FOUND OR NOT TARGET Boost::mpi)
    message(STATUS "Boost.MPI was not found, so sweeps will run on one machine only")
    return()
endif()

volery_add_module(mpi module.cpp Boost::mpi MPI::MPI_CXX)
