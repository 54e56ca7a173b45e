volery_add_behaviour(standard SOURCES standard/standard.cpp)

add_custom_target(volery-plugins)
add_dependencies(volery-plugins standard-plugin)
