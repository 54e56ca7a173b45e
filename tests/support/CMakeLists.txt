set(plugins ${CMAKE_CURRENT_BINARY_DIR}/plugins)
set(broken ${CMAKE_CURRENT_BINARY_DIR}/broken-plugins)

volery_add_behaviour(grazer SOURCES grazer.cpp DESTINATION ${plugins})

add_library(outdated MODULE outdated_plugin.cpp)
set_target_properties(outdated PROPERTIES AUTOMOC ON PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${broken})
target_link_libraries(outdated PRIVATE Qt6::Core)
file(CONFIGURE OUTPUT ${broken}/text.so CONTENT "Not a library.\n")

add_library(test-support STATIC flocks.cpp)
volery_publish_headers(test-support support)
target_compile_definitions(test-support PRIVATE VOLERY_BASELINE_ONLY=$<BOOL:${VOLERY_BASELINE_ONLY}>)
target_link_libraries(test-support PUBLIC Volery::core)
add_dependencies(test-support volery-plugins grazer-plugin outdated)
