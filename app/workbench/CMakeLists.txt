add_executable(volery main.cpp)
target_link_libraries(volery PRIVATE Volery::widgets)
install(TARGETS volery DESTINATION bin)
