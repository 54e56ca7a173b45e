#include "window_test.h"

namespace volery {
namespace {

using DocumentTest = WindowTest;

TEST_F(DocumentTest, SignalsSayWhatHasChanged)
{
    open("ramp = [{ parameter = 'cohesion', points = [[0, 0], [100, 0.1]] }]");
    Document& document = window->document();
    std::set<std::string> heard;
    const QObject listener;
    for (const auto& [signal, name] : {std::pair(&Document::setUpChanged, "set-up"),
                                       {&Document::viewChanged, "view"},
                                       {&Document::inForceChanged, "in force"},
                                       {&Document::behaviourChanged, "behaviour"},
                                       {&Document::wallSettingsChanged, "walls"},
                                       {&Document::rampsChanged, "ramps"}})
        QObject::connect(&document, signal, &listener, [&heard, n = name] { heard.insert(n); });
    const auto expectHeard = [&](const std::set<std::string>& expected) {
        settle();
        EXPECT_EQ(std::exchange(heard, {}), expected);
    };

    window->playback().seek(3);
    expectHeard({"in force"});
    document.setView({.tailSteps = 5});
    expectHeard({"view"});
    EXPECT_FALSE(document.isModified());
    document.presentation().setVideo({.width = 640});
    expectHeard({"set-up"});
    document.set("walls.enabled", {false});
    expectHeard({"set-up", "in force", "walls"});
    document.set("parameters.standard.cohesion", {0.5});
    expectHeard({"set-up", "in force", "ramps"});
    EXPECT_FALSE(document.set("dt", {-1.0}));
    expectHeard({"in force", "behaviour", "walls", "ramps"});
}

} // namespace
} // namespace volery
