#pragma once

#include "volery/engine/simulation.h"
#include "volery/run/frame_source.h"

namespace volery {

/// The source whose frames are simulated. Its constructors are as `openFrameSource`.
class Runner final : public FrameSource {
public:
    Runner(Scenario scenario, const Catalogue& catalogue, const std::vector<std::string>& metrics,
           int threads = 0, MetricsOf owners = MetricsOf::UsedBehaviours);
    Runner(Checkpoint checkpoint, const Catalogue& catalogue,
           const std::vector<std::string>& metrics, int threads = 0);

    Simulation& simulation() { return simulation_; }

    const State& state() const override { return simulation_.state(); }
    const Workers& workers() const override { return simulation_.workers(); }
    std::vector<std::string> takeWarnings() override { return simulation_.takeWarnings(); }
    bool seek(std::int64_t step, const std::stop_token& stop) override;
    bool isEditable() const override { return true; }
    void apply(std::span<const Edit> edits) override;

private:
    bool makeStep(const std::stop_token& stop) override { return simulation_.advance(stop); }
    void adopt(State&& earlier) override;

    Simulation simulation_;
};

} // namespace volery
