#include "volery/scenario/paths.h"
#include "window_test.h"

#include <QAction>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QTest>
#include <QTextDocumentFragment>
#include <QToolButton>

namespace volery {
namespace {

using testing::HasSubstr;

const QString cohesion = "parameters.standard.cohesion";

class ParametersTest : public WindowTest {
protected:
    void enter(const QString& path, const QString& text)
    {
        type(path, text);
        press(Qt::Key_Return);
        settle();
    }

    Value running(const QString& path)
    {
        return valueAt(*state().scenario, Catalogue::installed().schemas(), path.toStdString());
    }

    std::string shown(const QString& path) { return control<QLineEdit>(path).text().toStdString(); }

    QToolButton& resetButton(const QString& path)
    {
        return *window->findChild<QToolButton*>("reset " + path);
    }

    QComboBox& scopeList()
    {
        const auto lists = window->findChildren<QComboBox*>();
        return **std::ranges::find(lists, "Applies to", &QWidget::accessibleName);
    }
};

TEST_F(ParametersTest, ANumberThatMayBeThousandsIsNotGuessed)
{
    if (QLocale::system().decimalPoint() == ",")
        GTEST_SKIP() << "it is not ambiguous in this locale";
    open("");
    type("world.size.x", "1,500");
    press(Qt::Key_Return);
    settle();
    EXPECT_THAT(notices(), testing::HasSubstr("1500 or 1.500"));
    EXPECT_EQ(setUpScenario().world.size.x(), 1200);
}

TEST_F(ParametersTest, EveryDeclaredParameterHasAControl)
{
    for (const BehaviourSchema& behaviour : Catalogue::installed().schemas()) {
        open("");
        action(QString::fromStdString(behaviour.title)).trigger();
        settle();
        for (const ParameterSchema& parameter : behaviour.parameters) {
            const std::string path = "parameters." + behaviour.name + "." + parameter.key;
            EXPECT_TRUE(control<QWidget>(QString::fromStdString(path)).isVisible()) << path;
        }
    }
}

TEST_F(ParametersTest, AFieldTakesACommaAndReachesBeyondItsSliderWithoutSettingOffShortcuts)
{
    open("");
    enter(cohesion, "1,25");
    EXPECT_EQ(running(cohesion), Value{1.25});
    enter(cohesion, "0.5");
    EXPECT_EQ(running(cohesion), Value{0.5});
    EXPECT_EQ(state().step, 0) << "the point is also the key for a step";
    EXPECT_EQ(control<QSlider>(cohesion).value(), control<QSlider>(cohesion).maximum());

    press(Qt::Key_Period);
    settle();
    EXPECT_EQ(state().step, 1) << "Enter hands the keys back";

    QTest::mouseClick(&resetButton(cohesion), Qt::LeftButton);
    settle();
    EXPECT_EQ(shown(cohesion), "0.005");
    EXPECT_FALSE(window->isWindowModified());
}

TEST_F(ParametersTest, ARefusedValueGivesItsReasonAndSpringsBack)
{
    open("");
    enter(cohesion, "lots");
    EXPECT_THAT(notices(), HasSubstr("needs a number"));
    enter(cohesion, "-1");
    EXPECT_THAT(notices(), HasSubstr("cohesion"));
    EXPECT_EQ(shown(cohesion), "0.005");
    EXPECT_FALSE(window->isWindowModified());

    enter("parameters.standard.min_speed", "4");
    EXPECT_THAT(notices(), HasSubstr("max_speed"));
    EXPECT_EQ(shown("parameters.standard.min_speed"), "1.5");
}

TEST_F(ParametersTest, TheSpeedSlidersStopAtEachOtherInEveryGroup)
{
    open("group = [{ count = 5 }, { count = 5, parameters.standard.max_speed = 2.5 }]");
    auto& least = control<QSlider>("parameters.standard.min_speed");
    auto& most = control<QSlider>("parameters.standard.max_speed");
    const int middle = least.height() / 2;
    drag(least, Qt::LeftButton, {20, middle}, {least.width(), middle});
    drag(most, Qt::LeftButton, {most.width() - 9, middle}, {0, middle});
    settle();
    EXPECT_EQ(running("min_speed"), Value{2.5});
    EXPECT_EQ(running("max_speed"), Value{2.5});
    EXPECT_LT(least.value(), least.maximum());
    EXPECT_THAT(notices(), testing::Not(HasSubstr("speed")));
}

TEST_F(ParametersTest, ADragOrAHeldKeyIsOneStepToUndo)
{
    open("");
    auto& slider = control<QSlider>(cohesion);
    drag(slider, Qt::LeftButton, {slider.width() - 9, 9}, {slider.width() / 2, 9});
    settle();
    const Value dragged = running(cohesion);
    ASSERT_NE(dragged, Value{0.005});
    EXPECT_EQ(window->document().session().history().toUndo()->text, "Set Cohesion");

    QTest::keyPress(&slider, Qt::Key_Right);
    for (int repeat = 0; repeat < 3; ++repeat) {
        for (const bool down : {false, true})
            QTest::simulateEvent(&slider, down, Qt::Key_Right, {}, {}, true);
        settle();
    }
    QTest::keyRelease(&slider, Qt::Key_Right);
    settle();
    ASSERT_NE(running(cohesion), dragged);

    for (const Value& earlier : {dragged, Value{0.005}}) {
        press(Qt::Key_Z, Qt::ControlModifier);
        settle();
        EXPECT_EQ(running(cohesion), earlier);
    }
    EXPECT_EQ(setUpScenario(), Scenario{});
}

TEST_F(ParametersTest, UndoInAFieldTakesBackTheTypingAndThenTheLastEdit)
{
    open("");
    enter(cohesion, "0.5");
    type(cohesion, "7");
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(shown(cohesion), "0.5");
    EXPECT_EQ(running(cohesion), Value{0.5});
    press(Qt::Key_Z, Qt::ControlModifier);
    settle();
    EXPECT_EQ(shown(cohesion), "0.005");
    EXPECT_EQ(setUpScenario(), Scenario{});
}

TEST_F(ParametersTest, AValueThatALaterEventClashesWithIsRefused)
{
    open("event = [{ step = 5, set = { min_speed = 2.5 } }]");
    const Scenario before = setUpScenario();
    enter("parameters.standard.max_speed", "2");
    EXPECT_THAT(notices(), HasSubstr("min_speed"));
    EXPECT_EQ(setUpScenario(), before);
    EXPECT_EQ(shown("parameters.standard.max_speed"), "3");
}

TEST_F(ParametersTest, WhatOnlyTheRunRefusesLeavesTheSetUpAsItWas)
{
    open(R"(
        group = [{ count = 5, region = { shape = "circle", centre = [99, 99], radius = 9 } }]
        event = [{ step = 0, insert.wall = { shape = "circle", centre = [99, 99], radius = 20 } }])");
    press(Qt::Key_Period);
    settle();
    const Scenario before = setUpScenario();
    enter("group.all.count", "6");
    EXPECT_THAT(notices(), HasSubstr("no free space"));
    EXPECT_EQ(setUpScenario(), before);
    EXPECT_EQ(shown("group.all.count"), "5");
}

TEST_F(ParametersTest, AGroupOverridesAValueUntilItIsCleared)
{
    open("group = [{ name = 'flock', count = 20 }, { name = 'scouts', count = 5 }]");
    QTest::keyClick(&scopeList(), Qt::Key_Down);
    QTest::keyClick(&scopeList(), Qt::Key_Down);
    const QString own = "group.scouts." + cohesion;
    EXPECT_FALSE(resetButton(own).isVisible());

    enter(own, "0.02");
    EXPECT_EQ(running(own), Value{0.02});
    EXPECT_EQ(running("group.flock." + cohesion), Value{0.005});
    EXPECT_EQ(setUpScenario().groups[1].parameters.at("standard").at("cohesion"), Value{0.02});
    ASSERT_TRUE(resetButton(own).isVisible());

    QTest::mouseClick(&resetButton(own), Qt::LeftButton);
    settle();
    EXPECT_EQ(running(own), Value{0.005});
    EXPECT_FALSE(resetButton(own).isVisible());
}

TEST_F(ParametersTest, TheCountAndTheWorldChangeAtOnce)
{
    open("");
    enter("group.all.count", "1,200");
    enter("world.size.x", "600");
    QTest::keyClick(&control<QComboBox>("world.edges"), Qt::Key_Down);
    settle();
    EXPECT_EQ(state().agents.count, 1200);
    EXPECT_EQ(state().scenario->world, (World{{600, 800, 0}, Edges::Reflect}));
    EXPECT_EQ(setUpScenario().world, state().scenario->world);
}

TEST_F(ParametersTest, ARampedValueIsShownLiveUntilItIsSetByHand)
{
    const QString noise = "parameters.standard.noise";
    open("ramp = [{ parameter = 'noise', points = [[0, 0], [10, 20]] }]");
    press(Qt::Key_Period);
    settle();
    EXPECT_EQ(shown(noise), "2");
    enter(noise, "7");
    press(Qt::Key_Period);
    settle();
    EXPECT_EQ(shown(noise), "7");
}

TEST_F(ParametersTest, TheWheelChangesNoValue)
{
    open("");
    for (QWidget* widget :
         std::array<QWidget*, 3>{&control<QSlider>(cohesion), &control<QLineEdit>(cohesion),
                                 &control<QComboBox>("world.edges")}) {
        widget->setFocus();
        turnWheel(*widget, {5, 5}, -3);
    }
    EXPECT_EQ(setUpScenario(), Scenario{});
}

TEST_F(ParametersTest, UsersTextIsNeverMarkup)
{
    open(R"(title = "<h1>Big</h1> [*]"
            group = [{ name = "<b>bold", count = 1 }, { name = "b", count = 1 }])");
    EXPECT_THAT(textIn(*window), HasSubstr("<h1>Big</h1>"));
    for (const QLabel* label : window->findChildren<QLabel*>())
        EXPECT_EQ(label->textFormat(), Qt::PlainText) << label->text().toStdString();
    const QString tip = control<QSlider>("group.<b>bold.count").parentWidget()->toolTip();
    EXPECT_THAT(QTextDocumentFragment::fromHtml(tip).toPlainText().toStdString(),
                HasSubstr("group.<b>bold.count"));
}

TEST_F(ParametersTest, WallsBlockSightByASwitchUnderWallContact)
{
    open("");
    auto& sight = control<QAbstractButton>("walls.block_sight");
    const QWidget* panel = window->findChild<QWidget*>("parameters");
    ASSERT_TRUE(panel->isAncestorOf(&sight));
    EXPECT_THAT(textIn(*panel), testing::ContainsRegex("Wall contact\n+Walls block sight\n"));
    EXPECT_TRUE(sight.isChecked());
    sight.click();
    settle();
    EXPECT_FALSE(state().scenario->wallSettings.blockSight);
}

} // namespace
} // namespace volery
