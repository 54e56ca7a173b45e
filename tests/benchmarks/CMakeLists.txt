add_executable(volery-bench bench.cpp contenders.cpp layouts.cpp suites.cpp)
target_link_libraries(volery-bench PRIVATE Volery::core Qt6::Core)
add_dependencies(volery-bench volery-plugins)
