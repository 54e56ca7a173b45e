#pragma once

#include "volery/metrics/meter.h"

#include <random>

namespace volery::test {

struct Bird {
    Vec3 position;
    Vec3 velocity{1, 0, 0};
    int group = 0;
};

using Birds = std::vector<Bird>;

constexpr World plane{{100, 100, 0}, Edges::Open};
constexpr World torus{{100, 100, 0}, Edges::Wrap};
constexpr World space{{100, 100, 100}, Edges::Open};

/// Has the groups "red" and "blue".
Scenario scenarioIn(const World& world, double link = 10);

State stateOf(const Birds& birds, const Scenario& scenario);

/// Of a fresh meter, on one thread.
Reading measured(const std::string& name, const State& state);

/// Every metric that depends on the agents alone, for the whole flock and for both groups.
std::vector<std::string> flockMetricNames();

/// Random numbers that are the same with every standard library.
class Chance {
public:
    explicit Chance(std::uint64_t seed)
        : engine_(seed)
    {
    }

    double between(double low, double high)
    {
        return low + (high - low) * static_cast<double>(engine_() >> 11) * 0x1p-53;
    }

    int below(int count) { return static_cast<int>(engine_() % count); }

    /// In a cube of side 2 about zero.
    Vec3 inCube(int dimensions)
    {
        return Vec3::of([&](int axis) { return axis < dimensions ? between(-1, 1) : 0; });
    }

    Vec3 inBall(int dimensions)
    {
        Vec3 point = inCube(dimensions);
        while (length(point) > 1)
            point = inCube(dimensions);
        return point;
    }

    Vec3 inWorld(const World& world)
    {
        return Vec3::of([&](int axis) { return between(0, world.size[axis]); });
    }

private:
    std::mt19937_64 engine_;
};

} // namespace volery::test
