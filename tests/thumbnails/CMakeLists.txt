find_package(Qt6 6.4 REQUIRED COMPONENTS OpenGLWidgets Widgets)

add_executable(volery-thumbnails thumbnails.cpp)
target_link_libraries(volery-thumbnails PRIVATE Volery::widgets)
volery_use_precompiled(widget-headers thumbnails.cpp)
add_dependencies(volery-thumbnails volery-plugins)
