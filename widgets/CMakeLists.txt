find_package(Qt6 6.4 REQUIRED COMPONENTS Gui OpenGLWidgets PrintSupport Svg Widgets)
find_package(QCustomPlotQt6 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(epoxy REQUIRED IMPORTED_TARGET epoxy)

# Compiles the files of one folder of resources/ into `target`, as ":/FOLDER/FILE".
function(volery_embed target folder)
    set(base ${PROJECT_SOURCE_DIR}/resources)
    file(GLOB files CONFIGURE_DEPENDS ${base}/${folder}/*)
    qt_add_resources(${target} ${folder} PREFIX / BASE ${base} FILES ${files})
endfunction()

# The renderer links no Qt beyond Core, so it draws in any OpenGL context, with or without a window.
file(GLOB scene_sources CONFIGURE_DEPENDS scene/*.cpp)
add_library(volery-scene STATIC ${scene_sources})
add_library(Volery::scene ALIAS volery-scene)
volery_publish_headers(volery-scene widgets)
volery_embed(volery-scene shaders)
volery_build_by_folder(volery-scene)
target_link_libraries(volery-scene PUBLIC Volery::core Qt6::Core PRIVATE PkgConfig::epoxy)

# Above the renderer, code waits for the user or leaves its drawing to Qt.
volery_precompile(widget-headers
    HEADERS future QApplication QBoxLayout QCheckBox QComboBox QDateTime QFormLayout QHeaderView
        QKeyEvent QLabel QMainWindow QMenu QMessageBox QPainter QPlainTextEdit QPushButton QScreen
        QScrollArea QSettings QStyledItemDelegate QThreadPool QTimer QToolBar QToolButton QFileDialog
        QLineEdit QRegularExpression fmt/core.h volery/plots/diagram.h widgets/document/document.h
    LIBRARIES Volery::scene Qt6::Widgets
    OPTIONS ${light_optimisation})

# Whole frames, with words and plots: no window and no display.
file(GLOB film_sources CONFIGURE_DEPENDS film/*.cpp controls/number_text.cpp controls/theme_colours.cpp)
list(FILTER film_sources EXCLUDE REGEX "/film/module.cpp$")
add_library(volery-film STATIC ${film_sources})
add_library(Volery::film ALIAS volery-film)
volery_build_by_folder(volery-film PRECOMPILED widget-headers TOGETHER "film controls")
target_compile_definitions(volery-film PUBLIC QCUSTOMPLOT_USE_LIBRARY)
target_link_libraries(volery-film
    PUBLIC Volery::scene QCustomPlotQt6::QCustomPlotQt6 Qt6::Widgets
    PRIVATE PkgConfig::epoxy)

volery_add_module(film film/module.cpp Volery::film)
volery_use_precompiled(widget-headers film/module.cpp)
add_dependencies(volery-cli volery-film-module)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/widgets/(film|scene)/[^/]*$")
list(REMOVE_ITEM sources ${film_sources})
add_library(volery-widgets STATIC ${sources})
add_library(Volery::widgets ALIAS volery-widgets)
set_target_properties(volery-widgets PROPERTIES AUTOMOC ON)
volery_embed(volery-widgets icons)
volery_build_by_folder(volery-widgets PRECOMPILED widget-headers TOGETHER
    "panels controls inspector simulation viewport"
    "editor document files import manual ramps window"
    "plots recording"
    "experiment gallery timeline")
volery_use_precompiled(widget-headers ${CMAKE_CURRENT_BINARY_DIR}/volery-widgets_autogen/mocs_compilation.cpp)
target_link_libraries(volery-widgets
    PUBLIC Volery::film Qt6::OpenGLWidgets Qt6::Widgets
    PRIVATE Qt6::Svg)
