#pragma once

#include "dialogs_test.h"

#include <QApplication>
#include <QCheckBox>
#include <QComboBox>
#include <QDockWidget>
#include <QTableView>
#include <QTest>
#include <QTreeView>

namespace volery {

/// Works the Scene dock: its tree of items, and the properties of those that are selected.
class ScenePanelTest : public DialogsTest {
protected:
    static constexpr auto layout = R"(
        group = [{ name = "herd", count = 20 }, { name = "scouts", count = 3 }]
        wall = [
            { name = "door", shape = "doorway", points = [[600, 0], [600, 800]], width = 80 },
            { shape = "line", points = [[100, 700], [200, 700], [200, 750]], thickness = 4 },
            { shape = "rectangle", centre = [900, 700], size = [80, 40] },
            { shape = "polygon", points = [[700, 50], [900, 50], [900, 250], [700, 250]], holes = [
                [[750, 100], [850, 100], [800, 200]]] }]
        marker = [{ kind = "obstacle", position = [1000, 400] }]
        zone = [{ name = "in", kind = "source", rate = 2, group = "scouts", shape = "circle", centre = [100, 100], radius = 30 }]
    )";

    static ItemReference wall(ItemId id) { return {ItemKind::Wall, id}; }

    void begin(const std::string& toml = layout)
    {
        open(toml);
        start = setUpScenario();
        dock().raise();
        window->activateWindow();
        ASSERT_TRUE(eventually(
            [&] { return QApplication::activeWindow() == window.get() && !listed(0).empty(); }));
    }

    QDockWidget& dock() { return *window->findChild<QDockWidget*>("scene"); }
    QTreeView& tree() { return *dock().findChild<QTreeView*>(); }
    QTableView& table() { return *dock().findChild<QTableView*>(); }
    const Selection::Items& selected() { return window->document().selection().items(); }

    /// Under groups, markers, zones or walls.
    std::vector<std::string> listed(int heading)
    {
        const QAbstractItemModel& model = *tree().model();
        const QModelIndex top = model.index(heading, 0);
        std::vector<std::string> names(model.rowCount(top));
        for (int row = 0; row < std::ssize(names); ++row)
            names[row] = model.index(row, 0, top).data().toString().toStdString();
        return names;
    }

    QModelIndex rowCalled(const QString& name)
    {
        QModelIndexList found;
        const auto isListed = [&] {
            found = tree().model()->match(tree().model()->index(0, 0), Qt::DisplayRole, name, 1,
                                          Qt::MatchExactly | Qt::MatchRecursive);
            return !found.isEmpty();
        };
        if (!eventually(isListed))
            throw std::runtime_error("No row " + name.toStdString());
        return found.front();
    }

    static void click(QAbstractItemView& view, const QModelIndex& index,
                      Qt::KeyboardModifiers modifiers = {})
    {
        view.scrollTo(index);
        QTest::mouseClick(view.viewport(), Qt::LeftButton, modifiers,
                          view.visualRect(index).center());
    }

    void click(const QString& name, Qt::KeyboardModifiers modifiers = {})
    {
        click(tree(), rowCalled(name), modifiers);
    }

    void clickButton(const QString& name)
    {
        const auto buttons = dock().findChildren<QAbstractButton*>();
        QAbstractButton* button = *std::ranges::find(buttons, name, &QWidget::accessibleName);
        ASSERT_TRUE(eventually([&] { return button->isEnabled(); }));
        QTest::mouseClick(button, Qt::LeftButton);
        settle();
    }

    /// Waits for it, as the dock may be resting after a slow refresh.
    template <typename Widget>
    Widget& property(const QString& path)
    {
        if (!eventually([&] { return dock().findChild<QWidget*>(path) != nullptr; }))
            throw std::runtime_error("No control for " + path.toStdString());
        return *dock().findChild<QWidget*>(path)->findChild<Widget*>();
    }

    /// Types over what the field with the keyboard holds.
    void typeOver(const QString& text)
    {
        press(Qt::Key_A, Qt::ControlModifier);
        press(Qt::Key_Backspace);
        for (const QChar letter : text)
            QTest::sendKeyEvent(QTest::Click, QApplication::focusWidget(), Qt::Key_unknown, letter,
                                {});
        press(Qt::Key_Return);
        QCoreApplication::processEvents(); // A cell's editor commits a moment later.
        settle();
    }

    void enter(const QString& path, const QString& text)
    {
        property<QLineEdit>(path).setFocus();
        typeOver(text);
    }

    void choose(const QString& path, const QString& choice)
    {
        auto& list = property<QComboBox>(path);
        ASSERT_GE(list.findText(choice), 0) << choice.toStdString();
        list.showPopup();
        list.view()->setCurrentIndex(list.model()->index(list.findText(choice), 0));
        QTest::keyClick(list.view(), Qt::Key_Return);
        settle();
    }

    void tick(const QString& path)
    {
        auto& box = property<QCheckBox>(path);
        QTest::mouseClick(&box, Qt::LeftButton, {}, {7, box.height() / 2});
        settle();
    }

    template <typename Kind>
    const Kind& shapeOfWall(int index)
    {
        return std::get<Kind>(setUpScenario().walls.at(index).shape);
    }

    /// Undoes just so many steps to the start, redoes them, saves and reopens.
    void expectRoundTrip(int steps)
    {
        const Scenario end = setUpScenario();
        EXPECT_EQ(toToml(*state().scenario), toToml(end));
        for (const auto& [key, goal] : {std::pair(Qt::Key_Z, start), std::pair(Qt::Key_Y, end)}) {
            for (int step = 0; step < steps; ++step) {
                const Scenario before = setUpScenario();
                press(key, Qt::ControlModifier);
                settle();
                EXPECT_NE(setUpScenario(), before) << "step " << step;
            }
            EXPECT_EQ(toToml(setUpScenario()), toToml(goal));
        }
        willChoose(folder.filePath("scene.toml"));
        press(Qt::Key_S, Qt::ControlModifier);
        open("");
        openByDialog(folder.filePath("scene.toml"));
        EXPECT_EQ(setUpScenario(), end);
    }

    Scenario start;
};

} // namespace volery
