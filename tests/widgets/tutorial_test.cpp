// The manual's plugin, as the test "Install" has built it against an installed Volery.

#include "forms_test.h"
#include "volery/behaviour/loader/catalogue.h"
#include "widgets/experiment/experiment_window.h"
#include "widgets/experiment/sweep_view.h"
#include "widgets/inspector/readout_table.h"
#include "widgets/recording/destinations.h"

#include <QAction>
#include <QApplication>
#include <QPushButton>

namespace volery {
namespace {

using testing::HasSubstr;

class TutorialTest : public FormsTest {
protected:
    void SetUp() override
    {
        ASSERT_NE(Catalogue::installed().find("huddle"), nullptr) << "Run this through ctest.";
        FormsTest::SetUp();
        open("steps = 10\ngroup = [{ name = 'all', count = 100 }]");
        action("Huddle").trigger();
        settle();
        ASSERT_EQ(state().scenario->behaviour, "huddle");
    }
};

TEST_F(TutorialTest, HasItsPanelAndPlots)
{
    ASSERT_TRUE(eventually([&] { return window->findChild<QWidget*>("parameters.huddle.speed"); }));
    type("parameters.huddle.speed", "7");
    press(Qt::Key_Return);
    playPast(5);
    EXPECT_NEAR(length(widened(state().agents.velocity[0])), 7, 1e-4);
    EXPECT_GT(curveOf("polarisation").size(), 5);
}

TEST_F(TutorialTest, IsInspected)
{
    playPast(3);
    clickAt(state().position(0));
    const auto* table = static_cast<ReadoutTable*>(window->findChild<QWidget*>("readout"));
    EXPECT_TRUE(eventually([&] { return table->text().contains("Radius"); }))
        << table->text().toStdString();
}

TEST_F(TutorialTest, Rewinds)
{
    playPast(10);
    const std::int64_t step = state().step;
    const std::string hash = hashOf(state());
    playPast(step + 20);
    window->playback().seek(step);
    settle();
    EXPECT_EQ(hashOf(state()), hash);
}

TEST_F(TutorialTest, IsSwept)
{
    setFolderFor(OutputKind::Data, folder.path().toStdString());
    press(Qt::Key_F8);
    ASSERT_TRUE(
        eventually([] { return qobject_cast<ExperimentWindow*>(QApplication::activeWindow()); }));
    QWidget& lab = *QApplication::activeWindow();
    choose(lab, "Variable", "Turn rate");
    auto& button = *lab.findChild<QPushButton*>("proceed");
    QTest::mouseClick(&button, Qt::LeftButton);
    ASSERT_TRUE(eventually([&] { return button.text() == "Finished"; })) << textIn(lab);
    const SweepChart chart = part<SweepView>(lab, "Results").chart().value();
    EXPECT_THAT(chart.diagram.x.label, HasSubstr("Turn rate"));
    EXPECT_GT(chart.points.size(), 2);
}

} // namespace
} // namespace volery
