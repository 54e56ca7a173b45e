add_executable(volery main.cpp)
target_link_libraries(volery PRIVATE Volery::widgets)
volery_use_precompiled(widget-headers main.cpp)
install(TARGETS volery DESTINATION bin)
