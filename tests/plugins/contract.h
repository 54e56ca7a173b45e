#pragma once

#include "support/flocks.h"

#include <gtest/gtest.h>

namespace volery::test {

/// A behaviour, in a world of one of the dimensions that it declares.
struct Subject {
    std::string behaviour;
    int dimensions = 2;
};

void PrintTo(const Subject& subject, std::ostream* out);

/// What every behaviour must do. Its tests run on each plugin that the build has made, and know
/// them only by what they declare.
class Contract : public testing::TestWithParam<Subject> {
protected:
    static const Behaviour& behaviour();
    static const BehaviourSchema& schema();

    /// The subject's world, `side` across, with whatever else `toml` gives.
    static Scenario scenarioWith(double side, const std::string& toml);

    /// Adds a marker of each kind that the subject heeds, in a row upwards from `first`.
    static void addMarkers(Scenario& scenario, const Vec2& first);

    static void set(Scenario& scenario, const ParameterSchema& parameter, double value);

    /// `scenario` itself, then a copy for each other value of each flag and choice. Their titles
    /// say which.
    static std::vector<Scenario> variantsOf(const Scenario& scenario);
};

} // namespace volery::test
