find_package(Qt6 6.4 REQUIRED COMPONENTS Gui)

volery_add_module(pictures decoder.cpp Qt6::Gui)
