find_package(Qt6 6.4 REQUIRED COMPONENTS OpenGLWidgets Svg Test Widgets)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(widget-tests ${sources})
target_compile_options(widget-tests PRIVATE -O0) # They only wait for the window.
target_link_libraries(widget-tests PRIVATE Volery::widgets GTest::gmock Qt6::Svg Qt6::Test)
target_compile_definitions(widget-tests PRIVATE WORKBENCH_PROGRAM="$<TARGET_FILE:volery>")
add_dependencies(widget-tests volery volery-cli volery-plugins)

# Each test gets a display of its own, so ctest needs none and disturbs no desktop. They take turns,
# since two xvfb-run started together can pick the same display number.
function(volery_add_window_test name scale filter)
    add_test(NAME ${name} COMMAND xvfb-run -a -s "-screen 0 2200x1300x24"
        $<TARGET_FILE:widget-tests> --gtest_filter=${filter})
    set_tests_properties(${name} PROPERTIES
        RESOURCE_LOCK xvfb
        ENVIRONMENT "QT_QPA_PLATFORM=xcb;QT_SCALE_FACTOR=${scale}")
endfunction()

volery_add_window_test(Window 1 *)
volery_add_window_test(Window.Scaled 1.5 ViewportTest.*:PictureTest.*:SelectingTest.*)

# With no driver for EGL, films borrow the window system's OpenGL.
volery_add_window_test(Window.WithoutEgl 1.5 FilmOfWindowTest.*)
set_property(TEST Window.WithoutEgl APPEND PROPERTY ENVIRONMENT __EGL_VENDOR_LIBRARY_FILENAMES=none)
