#include "flocks.h"

#include <gtest/gtest.h>

#include <numbers>

namespace volery::test {
namespace {

/// Two lanes round the world, at y = 40 and 60.
State lanesIn(const World& world, const Vec3& lower, const Vec3& upper)
{
    Birds birds;
    for (int place = 0; place < 50; ++place) {
        const double x = 1 + 2 * place;
        birds.push_back({{x, 40, 0}, lower, 0});
        birds.push_back({{x, 60, 0}, upper, 1});
    }
    return stateOf(birds, scenarioIn(world));
}

TEST(WrappedCentre, IsUndefinedAlongLanesAndSoIsMilling)
{
    const State lanes = lanesIn(torus, {1, 0, 0}, {-1, 0, 0});
    for (const char* name : {"centre_x", "milling", "red.centre_x", "red.milling"})
        EXPECT_EQ(measured(name, lanes), std::nullopt) << name;
    EXPECT_EQ(measured("centre_y", lanes), 50);
    EXPECT_NEAR(measured("spread", lanes).value(), 27.8, 0.1);
    EXPECT_EQ(measured("centre_x", lanesIn(plane, {1, 0, 0}, {-1, 0, 0})), 50);
}

TEST(WrappedCentre, GivesAFrontOnlyAcrossTheLanes)
{
    EXPECT_EQ(measured("blue.frontness", lanesIn(torus, {1, 0, 0}, {1, 0, 0})), std::nullopt);
    EXPECT_GT(measured("blue.frontness", lanesIn(torus, {0, 1, 0}, {0, 1, 0})), 0.7);
    EXPECT_GT(measured("blue.frontness", lanesIn(torus, {0.28F, 0.96F, 0}, {0.28F, 0.96F, 0})),
              0.7);
}

TEST(WrappedCentre, NeedsAResultantOfAFifthOnEachAxis)
{
    const auto pairWith = [](double resultant, int axis) {
        Birds birds(2, {{50, 50, 50}});
        birds[0].position[axis] -= 50 * std::acos(resultant) / std::numbers::pi;
        birds[1].position[axis] += 50 * std::acos(resultant) / std::numbers::pi;
        return stateOf(birds, scenarioIn({{100, 100, 100}, Edges::Wrap}));
    };
    for (int axis = 0; axis < 3; ++axis) {
        const std::string name = std::string("centre_") + "xyz"[axis];
        EXPECT_NEAR(measured(name, pairWith(0.21, axis)).value(), 50, 1e-4);
        EXPECT_EQ(measured(name, pairWith(0.19, axis)), std::nullopt);
        EXPECT_EQ(measured("milling", pairWith(0.19, axis)), std::nullopt);
    }
}

TEST(WrappedCentre, IsNotNeededToNameASchoolOrASwarm)
{
    EXPECT_EQ(collectiveState(0.9, std::nullopt), "polarised");
    EXPECT_EQ(collectiveState(0.1, std::nullopt), "swarm");
}

} // namespace
} // namespace volery::test
