#pragma once

#include "volery/behaviour/loader/catalogue.h"
#include "volery/session/edit_session.h"

#include <gmock/gmock.h>

namespace volery {

void PrintTo(const Scenario& scenario, std::ostream* stream);

/// A session on a real run. Its answers come only in `settle`, so a test decides what outruns them.
class SessionTest : public testing::Test, private EditableRun {
protected:
    static constexpr auto fewAgents = "group = [{ name = 'all', count = 60 }]\n";

    SessionTest();

    /// Opens a paused world of 1200 x 800 with reflecting edges.
    void begin(const std::string& toml = fewAgents);
    void open(const std::string& toml);

    /// Waits until the run has done and answered all that it was asked.
    void settle();

    // Each of these settles.
    void edit(const Edit& edit);
    void undo();
    void redo();
    void reset();
    void goTo(std::int64_t step);
    void goToEnd() { goTo(extent_.end.step); }

    static Edit setting(const std::string& path, const Value& value);
    Edit newWall(const Vec2& centre, const Vec2& size = {{100, 100}});
    Edit newMarker(MarkerKind kind = MarkerKind::Attractor);
    Edit wallsSwitch();

    const Extent& extent() const override { return extent_; }
    const Scenario& setUp() const { return session.setUp(); }
    const State& state() const { return *snapshot_; }
    const Scenario& running() const { return *snapshot_->scenario; }
    std::string hash() const { return hashOf(state()); }

    /// The run so far as Save Run writes it, and the hash that a fresh replay of that reaches.
    std::string savedRun();
    std::string replayedHash();

    /// Expects that `steps` undos lead back to the start and as many redos forth again, in the
    /// set-up and the run, and that the end is saved and opened unchanged.
    void expectRoundTrip(int steps);

    const Schemas& schemas = Catalogue::installed().schemas();
    std::string messages; ///< All that the session has said, a line each.
    EditSession session;
    Scenario start;

private:
    void load(Scenario scenario, Reply reply, Snapshot from) override;
    void apply(Edits edits, Event::Origin origin, LiveRunner::Place place, Reply reply) override;
    void rewind(const Moment& moment, std::shared_ptr<const Future> future, LiveRunner::Rest rest,
                Reply reply) override;
    bool isLoading() const override { return loading_ > 0; }
    const Snapshot& snapshot() const override { return snapshot_; }
    EditSession::Signals listeners();

    LiveRunner runner_{Catalogue::installed(), 1};
    std::deque<Reply> awaited_;
    Snapshot snapshot_;
    Extent extent_;
    int loading_ = 0;
};

} // namespace volery
