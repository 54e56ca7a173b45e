find_package(Qt6 6.4 REQUIRED COMPONENTS OpenGLWidgets Svg Test Widgets)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(widget-tests ${sources})
target_compile_options(widget-tests PRIVATE -O0) # They only wait for the window.
target_link_libraries(widget-tests PRIVATE Volery::widgets GTest::gmock Qt6::Svg Qt6::Test)
target_compile_definitions(widget-tests PRIVATE WORKBENCH_PROGRAM="$<TARGET_FILE:volery>")
volery_build_by_folder(widget-tests)
add_dependencies(widget-tests volery volery-cli volery-plugins)
if(CMAKE_BUILD_TYPE STREQUAL Sanitize)
    target_sources(volery PRIVATE keep_loaded.cpp)
endif()

# Each test gets a display of its own, so ctest needs none and disturbs no desktop. Each looks for a
# free one from another number on, since two xvfb-run started together can pick the same.
set(display 100)
function(volery_add_window_test name scale filter)
    math(EXPR display "${display} + 10")
    set(display ${display} PARENT_SCOPE)
    add_test(NAME ${name} COMMAND xvfb-run -n ${display} -a -s "-screen 0 2200x1300x24"
        $<TARGET_FILE:widget-tests> --gtest_filter=${filter})
    set_tests_properties(${name} PROPERTIES
        COST 100
        ENVIRONMENT "QT_QPA_PLATFORM=xcb;QT_SCALE_FACTOR=${scale};${ARGN}")
endfunction()

foreach(shard RANGE 5)
    volery_add_window_test(Window.Part${shard} 1 -Tutorial*:*Monkey* GTEST_TOTAL_SHARDS=6 GTEST_SHARD_INDEX=${shard})
endforeach()
volery_add_window_test(Window.Scaled 1.5 ViewportTest.*:PictureTest.*:SelectingTest.*)

# With no driver for EGL, films borrow the window system's OpenGL.
volery_add_window_test(Window.WithoutEgl 1.5 FilmOfWindowTest.* __EGL_VENDOR_LIBRARY_FILENAMES=none)

volery_add_window_test(Window.Monkey 1 *Monkey*)
set_property(TEST Window.Monkey PROPERTY COST 300)
volery_add_window_test(Window.Tutorial 1 Tutorial*
    VOLERY_PLUGIN_PATH=${PROJECT_BINARY_DIR}/tests/install/room/data/share/volery/plugins)
set_property(TEST Window.Tutorial PROPERTY FIXTURES_REQUIRED tutorial)
