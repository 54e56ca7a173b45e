# Installs Volery, moves it, and builds the manual's plugin against it. The window's tests then use that.
set(room ${CMAKE_CURRENT_BINARY_DIR}/room)
add_test(NAME Install
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_test ${PROJECT_SOURCE_DIR} ${PROJECT_BINARY_DIR} ${room})
set_tests_properties(Install PROPERTIES
    COST 200
    FIXTURES_SETUP tutorial
    ENVIRONMENT "CXX=${CMAKE_CXX_COMPILER};CXXFLAGS=${CMAKE_CXX_FLAGS};LDFLAGS=${CMAKE_MODULE_LINKER_FLAGS}")
