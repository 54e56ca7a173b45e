find_package(PkgConfig REQUIRED)
pkg_check_modules(hdf5 REQUIRED IMPORTED_TARGET hdf5)
volery_add_tests(cli-tests . Qt6::Core PkgConfig::hdf5)
add_dependencies(cli-tests volery-cli standard-plugin grazer-plugin)
if(TARGET volery-mpi-module)
    target_compile_definitions(cli-tests PRIVATE VOLERY_MPIRUN="${MPIEXEC_EXECUTABLE}")
endif()
target_compile_definitions(cli-tests PRIVATE VOLERY_CLI="$<TARGET_FILE:volery-cli>"
    VOLERY_FORMATS="${PROJECT_SOURCE_DIR}/tests/formats")
