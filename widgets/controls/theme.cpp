#include "widgets/controls/theme.h"

#include <QApplication>
#include <QProxyStyle>

namespace volery {

namespace {

/// Fusion, with sliders that jump to a click and dialog buttons without stock icons.
class Style : public QProxyStyle {
public:
    Style()
        : QProxyStyle("Fusion")
    {
    }

    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* result) const override
    {
        switch (hint) {
        case SH_Slider_AbsoluteSetButtons:
            return Qt::LeftButton;
        case SH_DialogButtonBox_ButtonsHaveIcons:
        case SH_EtchDisabledText:
        case SH_UnderlineShortcut:
            return 0;
        default:
            return QProxyStyle::styleHint(hint, option, widget, result);
        }
    }
};

// A widget asks for one of these looks through its "role" property.
constexpr auto styleSheet = R"(
        QMainWindow::separator { background: @line; width: 1px; height: 1px; }
        QMenuBar { background: @window; border: none; }
        QMenuBar::item { padding: 4px 9px; border-radius: 4px; }
        QMenuBar::item:selected { background: @raised; }
        QMenu { background: @window; border: 1px solid @raised; padding: 4px; }
        QMenu::item { padding: 4px 22px 4px 6px; border-radius: 4px; }
        QMenu::item:selected { background: @wash; }
        QMenu::icon, QMenu::indicator { left: 4px; }
        QMenu::indicator { width: 16px; height: 16px; }
        QMenu::indicator:checked { image: url(:/icons/tick.svg); }
        QMenu::separator { height: 1px; margin: 4px; background: @line; }
        QToolBar { background: @window; border: none; border-bottom: 1px solid @line;
                   padding: 0 6px 3px; spacing: 2px; }
        QToolBar::separator { background: @line; width: 1px; margin: 5px 7px; }
        QToolBar#tools { border-bottom: none; border-right: 1px solid @line; padding: 3px; }
        QToolBar#tools::separator { height: 1px; margin: 4px; }
        QToolBar#tools QToolButton { padding: 3px; }
        QToolBar#options { padding: 1px 4px; min-height: 26px; max-height: 26px; }
        QMainWindow > QTabBar { qproperty-drawBase: 0; }
        QMainWindow > QTabBar::tab { padding: 5px 12px; color: @quiet;
                                     border-bottom: 2px solid transparent; }
        QMainWindow > QTabBar::tab:hover { color: @text; }
        QMainWindow > QTabBar::tab:selected { color: @text; border-bottom-color: @accent; }
        QToolButton { border: 1px solid transparent; border-radius: 5px; }
        QToolBar QToolButton { padding: 2px 4px; }
        QToolButton:hover, QToolButton:pressed { background: @raised; }
        QToolBar QToolButton[role="list"], QToolBar QToolButton[role="chosenList"] {
            padding-right: 17px; }
        QToolButton:checked, QToolButton[role="chosenList"] { background: @wash; }
        QToolButton:focus { border-color: @accent; }
        QToolButton::menu-indicator { image: none; }
        QToolButton[role="list"]::menu-indicator, QToolButton[role="chosenList"]::menu-indicator {
            image: url(:/icons/arrow.svg); width: 12px; height: 12px; right: 4px;
            subcontrol-position: right center; }
        QPushButton[role="field"] { background: @field; border: 1px solid @line; border-radius: 4px;
                                    padding: 2px 6px; text-align: left; }
        QPushButton[role="field"]:hover, QPushButton[role="field"]:focus { border-color: @accent; }
        QStatusBar { border-top: 1px solid @line; color: @quiet; }
        QStatusBar::item { border: none; }
        QLineEdit { background: @field; border: 1px solid @line; border-radius: 4px;
                    padding: 1px 2px; }
        QLineEdit:focus { border-color: @accent; }
        QLineEdit[role="driven"] { color: @accent; }
        QComboBox { background: @field; border: 1px solid @line; border-radius: 4px;
                    padding: 1px 6px; combobox-popup: 0; }
        QComboBox:hover, QComboBox:focus { border-color: @accent; }
        QComboBox::drop-down { border: none; width: 20px; }
        QComboBox::down-arrow { image: url(:/icons/arrow.svg); width: 12px; height: 12px; }
        QComboBox QListView { background: @window; border: 1px solid @raised; outline: none;
                              selection-background-color: @raised; selection-color: @text; }
        QCheckBox::indicator { width: 14px; height: 14px; background: @field;
                               border: 1px solid @raised; border-radius: 4px; }
        QCheckBox::indicator:hover, QCheckBox::indicator:focus { border-color: @accent; }
        QCheckBox::indicator:checked { image: url(:/icons/tick.svg); }
        QSlider { min-height: 18px; }
        QSlider::groove { height: 4px; border-radius: 2px; background: @raised; }
        QSlider::sub-page { border-radius: 2px; background: @quiet; }
        QSlider::sub-page:disabled, QSlider::handle:disabled { background: @raised; }
        QSlider::handle { width: 12px; margin: -4px 0; border-radius: 6px; background: @knob; }
        QSlider[role="unset"]::sub-page, QSlider[role="unset"]::handle { background: @raised; }
        QSlider::handle:hover, QSlider::handle:focus { background: @accent; }
        QScrollBar:vertical { width: 10px; background: @window; }
        QScrollBar::handle:vertical { min-height: 30px; margin: 2px; border-radius: 3px;
                                      background: @raised; }
        QScrollBar::handle:vertical:hover { background: @quiet; }
        QScrollBar::add-line:vertical, QScrollBar::sub-line:vertical { height: 0; }
        QScrollBar::add-page:vertical, QScrollBar::sub-page:vertical { background: none; }
        QPlainTextEdit, QTableView[role="list"] { background: @field; border: 1px solid @line;
                                     border-radius: 4px; }
        QPlainTextEdit:focus { border-color: @accent; }
        QTreeView[role="list"] { background: @field; border-top: 1px solid @line; outline: none;
                                 selection-background-color: @chosen; selection-color: @text; }
        QTreeView[role="list"]::item { padding: 3px 6px 3px 0; border: none; }
        QTreeView[role="list"] QLineEdit { margin: -3px 0; padding: 0 2px; }
        QTreeView[role="list"]::item:selected { background: @chosen; color: @text; }
        QTableView[role="list"] { selection-background-color: @chosen; selection-color: @text; }
        QTableView[role="list"] QHeaderView { background: transparent; }
        QTableView[role="list"] QHeaderView::section,
        QTableView[role="list"] QTableCornerButton::section {
            background: transparent; color: @quiet; border: none; padding: 1px 4px; }
        QListView[role="cards"] { background: @window; }
        QListView[role="contents"] { background: @window; border: none; outline: none; padding: 8px; }
        QListView[role="contents"]::item { padding: 5px 8px; border-radius: 4px; }
        QListView[role="contents"]::item:selected { background: @raised; color: @text; }
        QSplitter::handle { background: @line; }
        QToolTip { background: @field; color: @text; border: 1px solid @line; padding: 4px; }
        QLabel[role="quiet"] { color: @quiet; }
        QLabel[role="footnote"] { border-top: 1px solid @line; margin: 0 12px 0 8px; }
        QLabel[role="title"] { font-weight: 600; }
        QLabel[role="heading"] { color: @quiet; font-weight: 600; padding-top: 7px; }
        QLabel[role="overridden"] { color: @accent; }
        QLabel[role="fault"] { color: @danger; }
        QFrame[role="job"] { background: @window; border: 1px solid @raised; border-radius: 6px; }
        QProgressBar { background: @raised; border: none; border-radius: 3px; }
        QProgressBar::chunk { background: @accent; border-radius: 3px; }
        QFrame[role="card"] { border: 1px solid @line; border-radius: 6px; }
        QPushButton[role="main"] { background: @accent; color: @field; border: none;
                                   border-radius: 5px; padding: 7px; font-weight: 600; }
        QPushButton[role="main"]:focus { text-decoration: underline; }
        QPushButton[role="main"]:disabled { background: @raised; color: @quiet; }
        QTreeView[role="ticks"] { background: @field; border: 1px solid @line; border-radius: 6px;
                                  padding: 3px; outline: none; selection-color: @text;
                                  selection-background-color: transparent; }
        QTreeView[role="ticks"]::item { padding: 2px 0; }
        QTreeView[role="ticks"]::item:selected { background: @wash; color: @text; }
        QTreeView[role="ticks"]::indicator { width: 14px; height: 14px; border-radius: 4px;
                                             background: @field; border: 1px solid @raised; }
        QTreeView[role="ticks"]::indicator:checked { image: url(:/icons/tick.svg); }
        QTreeView[role="ticks"]::indicator:indeterminate { image: url(:/icons/partly.svg); }
        QPlainTextEdit[role="notes"] { background: transparent; border: none; color: @quiet; }
        QLabel[role="varied"] { font-style: italic; }
        QFrame[role="notice"] { background: @window; border: 1px solid @lure; border-radius: 6px; }
        QFrame[role="alarm"] { background: @window; border: 1px solid @danger; border-radius: 6px; }
    )";

const Theme* appliedTheme = nullptr;

QPalette paletteOf(const Theme& theme)
{
    QPalette palette(theme.window, theme.window);
    palette.setColor(QPalette::Base, theme.field);
    palette.setColor(QPalette::AlternateBase, theme.window);
    palette.setColor(QPalette::Highlight, theme.accent);
    palette.setColor(QPalette::HighlightedText, theme.field);
    palette.setColor(QPalette::PlaceholderText, theme.quietText);
    palette.setColor(QPalette::Link, theme.accent);
    for (const auto role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
        palette.setColor(role, theme.text);
        palette.setColor(QPalette::Disabled, role, faded(theme.quietText, 0.6));
    }
    return palette;
}

} // namespace

void installStyle()
{
    QApplication::setStyle(new Style);
    QFont font = QApplication::font();
    font.setFamilies({"Inter", font.family()});
    QApplication::setFont(font);
}

void applyTheme(const Theme& theme)
{
    const std::initializer_list<std::pair<const char*, QColor>> colours{
        {"@window", theme.window},
        {"@field", theme.field},
        {"@raised", theme.raised},
        {"@line", theme.line},
        {"@text", theme.text},
        {"@quiet", theme.quietText},
        {"@knob", theme.text.lightness() > 128 ? theme.text : theme.quietText.darker(125)},
        {"@accent", theme.accent},
        {"@wash", faded(theme.accent, 0.2)},
        {"@chosen", blend(theme.field, theme.accent, 0.22)},
        {"@lure", toQColor(theme.scene.lure)},
        {"@danger", toQColor(theme.scene.danger)}};
    QString sheet = styleSheet;
    for (const auto& [name, colour] : colours)
        sheet.replace(name, colour.name(QColor::HexArgb));

    appliedTheme = &theme;
    QApplication::setPalette(paletteOf(theme));
    qApp->setStyleSheet(sheet);
}

const Theme& themeInForce()
{
    return appliedTheme ? *appliedTheme : Theme::dark();
}

} // namespace volery
