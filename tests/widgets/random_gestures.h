#pragma once

#include "editor_test.h"

#include <QSlider>
#include <QTest>

#include <random>

namespace volery {

/// Gestures at random, of which any may be refused or do nothing.
class RandomGestures : public EditorTest, public testing::WithParamInterface<unsigned> {
protected:
    std::size_t below(std::size_t count) { return random_() % count; }
    Qt::Key oneOf(const std::vector<Qt::Key>& keys) { return keys[below(keys.size())]; }
    Vec2 anywhere() { return {{double(below(1200)), double(below(800))}}; }
    Keys anyKeys()
    {
        return below(3) > 0
                 ? Qt::NoModifier
                 : std::array{Qt::ShiftModifier, Qt::ControlModifier, Qt::AltModifier}[below(3)];
    }

    /// Where there is something to take hold of, more often than not.
    Vec2 somewhereOnLayout()
    {
        const Pieces pieces = piecesOf(
            setUpScenario(), selection().empty() ? layoutOf(setUpScenario()) : selection());
        if (pieces.empty())
            return anywhere();
        const Chain chain = chainsOf(pieces[below(pieces.size())].shape).front();
        const std::size_t side = below(chain.points.size());
        const Vec2 point
            = chain.points[side] + (chain.end(side) - chain.points[side]) * (double(below(3)) / 4);
        return Box{{}, {{1200, 800}}}.contains(point) ? point : anywhere();
    }

    QSlider& sliderFor(const QString& path)
    {
        window->findChild<QWidget*>("parameters")->raise();
        EXPECT_TRUE(eventually([&] { return window->findChild<QWidget*>(path) != nullptr; }));
        return control<QSlider>(path);
    }

    void makeGesture()
    {
        switch (below(13)) {
        case 0:
        case 1:
            key(oneOf({Qt::Key_R, Qt::Key_E, Qt::Key_L, Qt::Key_Y, Qt::Key_B, Qt::Key_K, Qt::Key_N,
                       Qt::Key_U, Qt::Key_Q}));
            return stroke({anywhere(), anywhere(), anywhere()}, anyKeys());
        case 2:
            key(oneOf({Qt::Key_P, Qt::Key_L}));
            for (int corner = 0; corner < 4; ++corner)
                click(anywhere());
            return key(Qt::Key_Return);
        case 3:
        case 4:
            key(Qt::Key_S);
            return stroke({somewhereOnLayout(), anywhere()}, anyKeys());
        case 5:
            key(Qt::Key_X);
            return stroke({somewhereOnLayout(), anywhere()});
        case 6:
            key(Qt::Key_S);
            return doubleClick(somewhereOnLayout());
        case 7:
            key(Qt::Key_S);
            click(somewhereOnLayout(), Qt::ShiftModifier);
            click(anywhere(), Qt::ShiftModifier);
            return key(oneOf({Qt::Key_U, Qt::Key_D, Qt::Key_X, Qt::Key_V}), Qt::ControlModifier);
        case 8:
            return key(oneOf(
                {Qt::Key_Delete, Qt::Key_Left, Qt::Key_A, Qt::Key_O, Qt::Key_Plus, Qt::Key_Minus}));
        case 9: {
            auto& slider = sliderFor("group.all.count");
            QTest::keyClick(&slider, below(2) == 0 ? Qt::Key_Right : Qt::Key_Left);
            return settle();
        }
        case 10: {
            const std::string path = "parameters." + setUpScenario().behaviour
                                   + (below(2) == 0 ? ".wall_weight" : ".noise");
            auto& slider = sliderFor(QString::fromStdString(path));
            drag(slider, Qt::LeftButton, slider.rect().center(), {int(below(60)), 5});
            return settle();
        }
        case 11:
            key(Qt::Key_S);
            hold({somewhereOnLayout(), anywhere()});
            key(Qt::Key_Escape);
            return letGo();
        default:
            return key(oneOf(
                {Qt::Key_W, Qt::Key_1, Qt::Key_2, Qt::Key_3, Qt::Key_Period, Qt::Key_NumberSign}));
        }
    }

private:
    std::mt19937 random_{GetParam()};
};

} // namespace volery
