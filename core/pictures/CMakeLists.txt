find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)

add_library(volery-pictures MODULE decoder.cpp)
set_target_properties(volery-pictures PROPERTIES
    PREFIX ""
    OUTPUT_NAME pictures
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/volery)
target_link_libraries(volery-pictures PRIVATE Volery::core Qt6::Gui)
