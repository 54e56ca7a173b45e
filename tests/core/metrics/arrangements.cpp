#include "arrangements.h"

#include "volery/geometry/angle.h"

namespace volery::test {
namespace {

constexpr double allButOne = (crowd - 1.0) / crowd;
constexpr World square{{400, 250, 0}, Edges::Wrap};
constexpr World block{{50, 50, 40}, Edges::Wrap};

/// Fills `square` or `block` with points 1 apart.
Vec3 onLattice(int index, const World& world)
{
    const int columns = static_cast<int>(world.size.x());
    const int rows = static_cast<int>(world.size.y());
    const std::array steps{index % columns, index / columns % rows, index / columns / rows};
    return Vec3::of([&](int axis) { return static_cast<double>(steps[axis]); });
}

/// Even indices here, and odd ones `apart` away.
Vec3 eitherSide(int index, const Vec3& point, const Vec3& apart)
{
    return index % 2 == 0 ? point : point + apart;
}

std::vector<Arrangement> ordinary()
{
    const auto anywhereIn = [](World world) {
        return [world](int, Chance& chance) { return chance.inWorld(world); };
    };
    const auto filling = [](World world) {
        return [world](int index, Chance&) { return onLattice(index, world); };
    };
    return {
        {"Scattered", square, 3.5, anywhereIn(square), 1, 1},
        {"Scattered3D", block, 2.2, anywhereIn(block), 1, 1},
        {"BarelyLinked", square, 1.2, anywhereIn(square)},
        {"BarelyLinked3D", block, 0.87, anywhereIn(block)},
        {"Lattice", square, 1.01, filling(square), 1, 1, 1},
        {"LatticeExactlyALinkApart", square, 1, filling(square), crowd, 1.0 / crowd, 1},
        {"LatticeExactlyALinkApart3D", block, 1, filling(block), crowd, 1.0 / crowd, 1},
        {"LinkOverHalfTheWorld", square, 300, filling(square), 1, 1, 1},
        {"LinkOverHalfTheWorld3D", block, 30, filling(block), 1, 1, 1},
    };
}

std::vector<Arrangement> clumps()
{
    const auto onePoint = [](int, Chance&) { return Vec3{12.3, 45.6, 0}; };
    return {
        {"DenseClump", torus, 10,
         [](int index, Chance&) { return onLattice(index, square) / 1024; }, 1, 1, 1.0 / 1024},
        {"DenseClumpOnACorner3D", block, 10,
         [](int, Chance& chance) {
             const Vec3 point = chance.inBall(3);
             return Vec3::of(
                 [&](int axis) { return point[axis] + (point[axis] < 0) * block.size[axis]; });
         },
         1, 1},
        {"OnePoint", torus, 10, onePoint, 1, 1, 0},
        {"OnePointWithALinkOfZero", torus, 0, onePoint, crowd, 1.0 / crowd, 0},
        {"FivePointsALinkApart", torus, 20,
         [](int index, Chance&) {
             return Vec3{index % 5 * 20.0, 0, 0};
         },
         5, 0.2, 0},
        {"TwoClumpsJustOutOfReach", plane, 10,
         [](int index, Chance& chance) {
             return eitherSide(index, chance.inBall(2), Vec3{0.6, 0.8, 0} * 12.0001);
         },
         2, 0.5},
        {"TwoClumpsJustOutOfReach3D", space, 10,
         [](int index, Chance& chance) {
             return eitherSide(index, chance.inBall(3), Vec3{4, 8, 8} * 1.00001);
         },
         2, 0.5},
        {"TwoClumpsJustOutOfReachOverAnEdge", torus, 10,
         [](int index, Chance& chance) {
             return eitherSide(index, Vec3{6, 50, 0} + chance.inCube(2), {87.9999, 0, 0});
         },
         2, 0.5},
        {"TwoClumpsWithOneLink", plane, 10,
         [](int index, Chance& chance) {
             return eitherSide(index,
                               index == 0   ? Vec3{1.001, 0, 0}
                               : index == 1 ? Vec3{-1, 0, 0}
                                            : chance.inBall(2) * 0.99,
                               {12, 0, 0});
         },
         1, 1},
    };
}

std::vector<Arrangement> thinShapes()
{
    return {
        {"Line", plane, 1.5,
         [](int index, Chance&) {
             return Vec3{1.0 * index, 3, 0};
         },
         1, 1, 1},
        {"SlantingLine3D", space, 3,
         [](int index, Chance&) {
             return Vec3{1, 2, 2} * index;
         },
         crowd, 1.0 / crowd, 3},
        {"ThinWrappedWorld",
         {{crowd, 0.001, 0}, Edges::Wrap},
         1.5,
         [](int index, Chance& chance) {
             return Vec3{1.0 * index, chance.between(0, 0.001), 0};
         },
         1,
         1},
        {"SlantingLinesJustOutOfReach", plane, 10,
         [](int index, Chance& chance) {
             return eitherSide(index, Vec3{0.8, -0.6, 0} * chance.between(0, 1),
                               Vec3{6, 8, 0} * 1.000001);
         },
         2, 0.5},
        {"SlantingSheetsJustOutOfReach3D", space, 9,
         [](int index, Chance& chance) {
             const Vec3 at = chance.inCube(2);
             return eitherSide(index, Vec3{2, 1, -2} * at.x() + Vec3{2, -2, 1} * at.y(),
                               Vec3{3, 6, 6} * 1.00001);
         },
         2, 0.5, std::nullopt, 800},
        {"RingJustOutOfReachOfASpeck", plane, 10,
         [](int index, Chance& chance) {
             return index % 2 == 0 ? chance.inBall(2) * 1e-5
                                   : lifted(direction(360.0 * index / crowd) * 10.0001);
         },
         2, 0.5},
    };
}

std::vector<Arrangement> strays()
{
    return {
        {"OneStrayFarAway", plane, 1.5,
         [](int index, Chance&) {
             return index == 0 ? Vec3{-1e9, 1, 0} : onLattice(index, square);
         },
         2, allButOne, allButOne + 1e9 / crowd},
        {"StraysAtEveryScale", plane, 1.5,
         [](int index, Chance&) {
             return index < 100 ? Vec3{-std::ldexp(2, index), 1, 0} : onLattice(index, square);
         },
         101, 1 - 100.0 / crowd},
        {"SmallFlockInAVastWorld",
         {{1e9, 1e9, 1e9}, Edges::Wrap},
         1.5,
         [](int index, Chance&) {
             return index == 0 ? Vec3{5e8, 1, 1} : onLattice(index, block);
         },
         2,
         allButOne,
         allButOne + (5e8 - 49) / crowd},
    };
}

} // namespace

std::vector<Arrangement> arrangements()
{
    std::vector<Arrangement> all;
    for (const auto& some : {ordinary(), clumps(), thinShapes(), strays()})
        all.insert(all.end(), some.begin(), some.end());
    return all;
}

State stateOf(const Arrangement& arrangement)
{
    Chance chance(1);
    Birds birds(crowd);
    for (int index = 0; index < crowd; ++index) {
        birds[index]
            = {arrangement.position(index, chance), chance.inCube(arrangement.world.dimensions())};
        std::swap(birds[index], birds[chance.below(index + 1)]);
    }
    return stateOf(birds, scenarioIn(arrangement.world, arrangement.link));
}

} // namespace volery::test
