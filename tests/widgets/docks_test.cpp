#include "volery/behaviour/loader/catalogue.h"
#include "window_test.h"

#include <QApplication>
#include <QDockWidget>
#include <QLineEdit>
#include <QScrollArea>
#include <QTest>

namespace volery {
namespace {

class DocksTest : public WindowTest {
protected:
    QDockWidget& dock(const QString& name) { return *window->findChild<QDockWidget*>(name); }
};

TEST_F(DocksTest, TabGoesOnlyToWhatCanBeSeen)
{
    open("");
    for (const QString name : {"parameters", "scene", "inspector"}) {
        dock(name).raise();
        settle();
        for (const Qt::Key key : {Qt::Key_Tab, Qt::Key_Backtab}) {
            std::set<const QWidget*> reached;
            window->findChild<QWidget*>("timeline")->findChild<QLineEdit*>()->setFocus();
            do {
                press(key);
                const QWidget* focus = QApplication::focusWidget();
                ASSERT_TRUE(
                    window->rect().contains(focus->mapTo(window.get(), focus->rect().center())))
                    << focus->accessibleName().toStdString() << " under " << name.toStdString();
            } while (reached.insert(QApplication::focusWidget()).second);
            EXPECT_EQ(reached.contains(&control<QLineEdit>("seed")), name == "parameters");
        }
    }
}

TEST_F(DocksTest, TheParametersFitBeforeAnyRunHasStarted)
{
    window.reset();
    window = std::make_unique<MainWindow>(Catalogue::installed());
    window->setWindowState(Qt::WindowNoState);
    window->resize(1366, 720);
    window->show();
    ASSERT_TRUE(QTest::qWaitForWindowExposed(window.get(), 60'000));
    ASSERT_EQ(window->playback().snapshot(), nullptr);

    const auto& panel = *dock("parameters").findChild<QScrollArea*>();
    EXPECT_GE(panel.viewport()->width(), panel.widget()->minimumSizeHint().width());
}

TEST_F(DocksTest, AFieldThatIsCoveredGivesUpTheKeyboard)
{
    open("");
    type("seed", "5");
    dock("scene").raise();
    settle();
    EXPECT_FALSE(dock("parameters").isAncestorOf(QApplication::focusWidget()));
    press(Qt::Key_9);
    press(Qt::Key_Return);
    settle();
    EXPECT_EQ(setUpScenario().seed, 5);
}

} // namespace
} // namespace volery
