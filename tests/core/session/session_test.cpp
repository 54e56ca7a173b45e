#include "session_test.h"

#include "volery/run/provenance.h"

#include <thread>

namespace volery {

void PrintTo(const Scenario& scenario, std::ostream* stream)
{
    *stream << toToml(scenario);
}

SessionTest::SessionTest()
    : session(schemas, *this, listeners())
{
}

EditSession::Signals SessionTest::listeners()
{
    const auto keep = [this](const std::string& text) { messages += text + '\n'; };
    return {.refused = keep, .remarked = keep, .warned = keep, .failed = keep};
}

void SessionTest::begin(const std::string& toml)
{
    open("world.edges = 'reflect'\n" + toml);
    start = setUp();
}

void SessionTest::open(const std::string& toml)
{
    messages.clear();
    session.open(prepareToOpen(parseScenario(toml, "test.toml", schemas), {}, schemas));
    settle();
}

void SessionTest::settle()
{
    // The deadline only keeps a failure from hanging.
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::minutes(2);
    for (bool isAtRest = false; !isAtRest || !awaited_.empty();) {
        ASSERT_LT(std::chrono::steady_clock::now(), deadline);
        std::this_thread::sleep_for(std::chrono::microseconds(200));
        const LiveRunner::Update update = runner_.poll();
        isAtRest = update.atRest;
        if (update.snapshot) {
            snapshot_ = update.snapshot;
            extent_ = update.extent;
        }
        for (const LiveRunner::Report& report : update.reports) {
            if (const auto* answer = std::get_if<LiveRunner::Answer>(&report)) {
                const Reply reply = std::move(awaited_.front());
                awaited_.pop_front();
                reply(*answer);
            }
        }
        session.followRun();
    }
}

void SessionTest::edit(const Edit& edit)
{
    session.edit({edit});
    settle();
}

void SessionTest::undo()
{
    session.undo();
    settle();
}

void SessionTest::redo()
{
    session.redo();
    settle();
}

void SessionTest::reset()
{
    session.reset();
    settle();
}

void SessionTest::goTo(std::int64_t step)
{
    runner_.seek(step);
    settle();
    ASSERT_EQ(state().step, step);
}

Edit SessionTest::setting(const std::string& path, const Value& value)
{
    return SetValues{{{path, value}}};
}

Edit SessionTest::newWall(const Vec2& centre, const Vec2& size)
{
    const Wall wall{.id = session.newId(ItemKind::Wall), .shape = Rectangle{centre, size}};
    return InsertItems{{wall}};
}

Edit SessionTest::newMarker(MarkerKind kind)
{
    const Marker marker{.id = session.newId(ItemKind::Marker),
                        .kind = kind,
                        .position = {{700, 700, 0}},
                        .radius = 30,
                        .strength = 1};
    return InsertItems{{marker}};
}

Edit SessionTest::wallsSwitch()
{
    return setting("walls.enabled", {!session.inForce().wallSettings.enabled});
}

std::string SessionTest::savedRun()
{
    std::string text;
    runner_.fetch(std::nullopt);
    awaited_.emplace_back([&](const LiveRunner::Answer& answer) {
        text = toToml(recordedRun(answer.checkpoint->run, answer.checkpoint->state, schemas));
    });
    settle();
    return text;
}

std::string SessionTest::replayedHash()
{
    Runner replay(parseScenario(savedRun(), "run.toml", schemas).scenario, Catalogue::installed(),
                  {}, 1);
    while (replay.state().step < state().step)
        replay.advance();
    return hashOf(replay.state());
}

void SessionTest::expectRoundTrip(int steps)
{
    const auto expectAt = [this](const Scenario& expected) {
        EXPECT_EQ(setUp(), expected);
        EXPECT_EQ(running(), expected);
    };
    const Scenario end = setUp();
    for (int step = 0; step < steps; ++step) {
        ASSERT_TRUE(session.history().toUndo()) << "after " << step << " steps";
        undo();
    }
    EXPECT_FALSE(session.history().toUndo());
    expectAt(start);
    for (int step = 0; step < steps; ++step)
        redo();
    EXPECT_FALSE(session.history().toRedo());
    expectAt(end);

    const std::string saved = toToml(setUp());
    open("");
    open(saved);
    expectAt(end);
}

void SessionTest::load(Scenario scenario, Reply reply, Snapshot from)
{
    runner_.load(std::move(scenario), {}, std::move(from));
    ++loading_;
    awaited_.emplace_back([this, reply = std::move(reply)](const LiveRunner::Answer& answer) {
        --loading_;
        reply(answer);
    });
}

void SessionTest::apply(Edits edits, Event::Origin origin, LiveRunner::Place place, Reply reply)
{
    runner_.apply(std::move(edits), origin, place);
    awaited_.push_back(std::move(reply));
}

void SessionTest::rewind(const Moment& moment, std::shared_ptr<const Future> future,
                         LiveRunner::Rest rest, Reply reply)
{
    runner_.rewind(moment, std::move(future), rest);
    awaited_.push_back(std::move(reply));
}

} // namespace volery
