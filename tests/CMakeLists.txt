find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# Tests are many and long; this halves the time that they take to compile.
add_compile_options($<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize>:-O0>)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
set(CMAKE_INSTALL_RPATH $ORIGIN/../../lib)

add_custom_target(core-tests)

volery_precompile(test-headers
    HEADERS fstream numeric random thread fmt/format.h gmock/gmock.h volery/behaviour/loader/catalogue.h
        volery/engine/simulation.h volery/metrics/meter.h volery/scenario/file.h
    LIBRARIES Volery::core GTest::gmock
    OPTIONS -fPIC)

set(VOLERY_SAMPLES ${PROJECT_SOURCE_DIR}/../shared/samples
    CACHE PATH "Other projects' floor plans; their tests are skipped without it")
set(sample_tests core/io/arrangement_test.cpp plugins/directed_samples_test.cpp)
set_property(SOURCE ${sample_tests} PROPERTY COMPILE_DEFINITIONS VOLERY_SAMPLES="${VOLERY_SAMPLES}")
volery_use_precompiled(test-headers ${sample_tests})

# Builds every source in `folders` into one GoogleTest program; further arguments are libraries.
function(volery_add_tests name folders)
    list(TRANSFORM folders APPEND /*.cpp OUTPUT_VARIABLE patterns)
    file(GLOB sources CONFIGURE_DEPENDS ${patterns})
    list(FILTER sources EXCLUDE REGEX "/plain_geometry.cpp$")
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE Volery::core GTest::gmock GTest::gtest_main rapidcheck ${ARGN})
    volery_build_by_folder(${name} PRECOMPILED test-headers TOGETHER "core/scenario core/base")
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
add_library(plain-geometry STATIC core/geometry/plain_geometry.cpp)
target_link_libraries(plain-geometry PRIVATE Volery::core GTest::gtest)
volery_add_tests(geometry-tests core/geometry plain-geometry xsimd)
volery_add_tests(behaviour-tests core/behaviour test-support xsimd)
volery_add_tests(engine-tests core/engine plain-geometry test-support)
volery_add_tests(plugin-tests plugins plain-geometry test-support)
volery_add_tests(scenario-tests "core/base;core/scenario")
volery_add_tests(metrics-tests core/metrics)
# These compute a great deal, and would take five times as long unoptimised.
foreach(target geometry-tests engine-tests plugin-tests metrics-tests plain-geometry)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Sanitize>:-O1>)
endforeach()
volery_add_tests(run-tests core/run)
volery_add_tests(plot-tests core/plots)
volery_add_tests(session-tests core/session)
volery_add_tests(sweep-tests core/sweep)
volery_add_tests(io-tests core/io test-support)
find_program(VOLERY_PYTHON python3 HINTS /usr/bin REQUIRED
    DOC "With h5py, MDAnalysis, ASE and pandas, which read the outputs back")
target_compile_definitions(io-tests PRIVATE VOLERY_PYTHON="${VOLERY_PYTHON}")
add_subdirectory(app/cli)
add_subdirectory(benchmarks)
add_subdirectory(fuzz)
add_subdirectory(install)
add_subdirectory(validation)
add_subdirectory(thumbnails)
add_subdirectory(widgets)
