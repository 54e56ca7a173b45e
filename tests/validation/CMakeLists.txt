add_library(validation STATIC
    collective_memory.cpp leadership.cpp physarum.cpp study.cpp trail.cpp trials.cpp vicsek.cpp)
volery_build_by_folder(validation PRECOMPILED core-light-headers)
target_link_libraries(validation PUBLIC Volery::core)
file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR}/reference ${CMAKE_CURRENT_BINARY_DIR}/reference SYMBOLIC)

add_executable(volery-validate validate.cpp)
target_link_libraries(volery-validate PRIVATE validation Qt6::Core)
add_dependencies(volery-validate volery-plugins)

volery_add_tests(validation-tests quick validation)
target_include_directories(validation-tests PRIVATE .)
