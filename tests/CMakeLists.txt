find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Tests are many and long; this halves the time that they take to compile.
add_compile_options($<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
set(CMAKE_INSTALL_RPATH $ORIGIN/../../lib)

add_custom_target(core-tests)

# Builds every source in `folders` into one GoogleTest program; further arguments are libraries.
function(volery_add_tests name folders)
    list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE Volery::core GTest::gmock GTest::gtest_main rapidcheck ${ARGN})
    volery_build_by_folder(${name})
    add_dependencies(${name} volery-plugins)
    set(label other)
    if(folders MATCHES "^core/")
        set(label core)
        add_dependencies(core-tests ${name})
    endif()
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60 NO_PRETTY_VALUES
        PROPERTIES ENVIRONMENT RC_PARAMS=seed=1 LABELS ${label})
endfunction()

add_subdirectory(support)
volery_add_tests(geometry-tests core/geometry xsimd)
volery_add_tests(behaviour-tests core/behaviour test-support xsimd)
volery_add_tests(engine-tests core/engine test-support)
target_sources(engine-tests PRIVATE core/geometry/plain_geometry.cpp)
volery_add_tests(plugin-tests plugins test-support)
target_sources(plugin-tests PRIVATE core/geometry/plain_geometry.cpp)
volery_add_tests(scenario-tests "core/base;core/scenario")
volery_add_tests(metrics-tests core/metrics)
target_compile_options(metrics-tests PRIVATE $<$<CONFIG:Sanitize>:-O1>) # They try all pairs.
volery_add_tests(run-tests core/run)
volery_add_tests(plot-tests core/plots)
volery_add_tests(session-tests core/session)
volery_add_tests(sweep-tests core/sweep)
volery_add_tests(io-tests core/io test-support)
find_program(VOLERY_PYTHON python3 HINTS /usr/bin REQUIRED
    DOC "With h5py, MDAnalysis, ASE and pandas, which read the outputs back")
set_property(SOURCE core/io/checkpoint_test.cpp core/io/readers_test.cpp
    PROPERTY COMPILE_DEFINITIONS VOLERY_PYTHON="${VOLERY_PYTHON}")
set(VOLERY_SAMPLES ${PROJECT_SOURCE_DIR}/../shared/samples
    CACHE PATH "Other projects' floor plans; their tests are skipped without it")
set_property(SOURCE core/io/arrangement_test.cpp plugins/directed_samples_test.cpp
    PROPERTY COMPILE_DEFINITIONS VOLERY_SAMPLES="${VOLERY_SAMPLES}")
add_subdirectory(app/cli)
add_subdirectory(benchmarks)
add_subdirectory(fuzz)
add_subdirectory(install)
add_subdirectory(validation)
add_subdirectory(thumbnails)
add_subdirectory(widgets)
