#include "suites.h"

#include "command_cost.h"
#include "layouts.h"
#include "table.h"
#include "volery/engine/compiled_scenario.h"
#include "volery/engine/simulation.h"
#include "volery/scenario/file.h"
#include "volery/scenario/parameters.h"

#include <QTemporaryDir>

#include <fmt/core.h>

namespace volery::bench {
namespace {

Scenario load(const Folders& folders, const std::string& name)
{
    const bool isReferred = std::filesystem::exists(folders.references / name);
    return loadScenario((isReferred ? folders.references : folders.scenarios) / name,
                        Catalogue::installed().schemas())
        .scenario;
}

void addIfPresent(Suite& suite, std::optional<Contender> contender, std::string_view needs,
                  const Folders& folders)
{
    if (contender)
        suite.contenders.push_back(std::move(*contender));
    else
        fmt::print("Left out for want of {} in {}\n", needs, folders.references.string());
}

const std::string oneThread = "Volery, 1 thread";
const std::string twoThreads = "Volery, 2 threads";

Suite besideYardstick(const Scenario& scenario, const std::string& model, double mark,
                      const Folders& folders)
{
    const std::string twoRuns = "Volery, 2 separate runs";
    Suite suite{
        .comparisons
        = {{oneThread, "yardstick", mark}, {twoThreads, oneThread, 1.7}, {twoRuns, oneThread}}};
    addIfPresent(suite, yardstick(folders.references / "yardstick.cpp", model), "yardstick.cpp",
                 folders);
    suite.contenders.push_back(voleryOn(oneThread, scenario, 1));
    suite.contenders.push_back(voleryOn(twoThreads, scenario, 2));
    suite.contenders.push_back(twoAtOnce(twoRuns, voleryOn(oneThread, scenario, 1)));
    return suite;
}

/// Another number of agents at the same density, for as many steps.
Scenario resized(Scenario scenario, std::int64_t count)
{
    Group& group = scenario.groups.front();
    scenario.world.size = scenario.world.size
                        * std::sqrt(static_cast<double>(count) / static_cast<double>(group.count));
    group.count = count;
    return scenario;
}

/// All that `volery-cli` has resident at its peak, with the default metrics.
void printBytesPerAgent(const Scenario& scenario)
{
    constexpr double mostBytes = 200;
    const QTemporaryDir folder;
    saveScenario(scenario, folder.filePath("flock.toml").toStdString(),
                 Catalogue::installed().schemas());
    const double bytes
        = costOfCommand({"run", "flock.toml", "--steps", "20"}, folder.path()).megabytes * 1e6
        / double(scenario.groups.front().count);
    fmt::print("  {:<44}{:>7.2f}", "Bytes for each of 1,000,000 boids", bytes);
    printMark(mostBytes, bytes < mostBytes);
}

/// `flock` under another behaviour, with its radii scaled to reach as far. Flocks clump differently
/// under different rules, so the agents only creep, and stay spread as they started.
Scenario creeping(Scenario flock, const Declaration& declaration, double reach)
{
    constexpr double speed = 1e-3;
    const BehaviourSchema& schema = declaration.schema;
    flock.behaviour = schema.name;
    flock.steps = 50;
    const auto valueOf = [&](Parameter parameter) {
        return parameterValue(flock, nullptr, schema.name, schema.parameters[parameter.index]);
    };
    double largest = 0;
    for (const Radius& radius : declaration.radii)
        largest = std::max(largest, valueOf(radius));

    std::map<std::string, Value>& values = flock.parameters[schema.name];
    for (const Radius& radius : declaration.radii)
        values[schema.parameters[radius.index].key] = {valueOf(radius) / largest * reach};
    const std::string& speedKey = schema.parameters[declaration.startSpeed->index].key;
    for (const ParameterSchema& parameter : schema.parameters) {
        if (parameter.key == speedKey || parameter.notAbove == speedKey)
            values[parameter.key] = {speed};
    }
    if (std::ranges::count(schema.markers, MarkerKind::Goal) > 0)
        flock.markers.push_back(
            {.kind = MarkerKind::Goal, .position = flock.world.size / 2, .radius = 1});
    return flock;
}

/// The mean number of others within the largest radius after the last step, over a sample.
double neighbourCount(const Scenario& scenario)
{
    constexpr AgentId sampled = 2000;
    Simulation simulation(scenario, Catalogue::installed());
    while (simulation.state().step < scenario.steps)
        simulation.advance();
    const State& state = simulation.state();
    const double radius = state.compiled->neighbourRadius;
    const double height = scenario.world.size.y();

    std::vector<Vec3> positions;
    positions.reserve(state.agents.count);
    for (int row = 0; row < state.agents.count; ++row)
        positions.push_back(state.position(row));
    std::int64_t pairs = 0;
    for (int row = 0; row < state.agents.count; ++row) {
        const auto isNeighbour = [&](const Vec3& other) {
            const double apart = std::abs(other.y() - positions[row].y());
            return (apart < radius || apart > height - radius)
                && length(scenario.world.offset(positions[row], other)) < radius;
        };
        if (state.agents.id[row] < sampled)
            pairs += std::ranges::count_if(positions, isNeighbour) - 1;
    }
    return static_cast<double>(pairs) / sampled;
}

Scenario among(std::vector<Wall> walls, Scenario scenario)
{
    scenario.walls = std::move(walls);
    scenario.wallSettings.blockSight = false; // whatever the format of the file that it came from
    return scenario;
}

Value valueOf(const Vec2& point)
{
    return {Value::List{{point.x()}, {point.y()}}};
}

/// Drags a wall in the middle of the list, as the window would.
Chore dragging(const std::string& name, const Scenario& scenario)
{
    const std::size_t index = scenario.walls.size() / 2;
    return editing(name, scenario, [index, shape = scenario.walls[index].shape](int number) {
        const Vec2 offset = Vec2{1.3, 0.9} * number;
        const std::string path = fmt::format("wall.{}.", index);
        if (const auto* rectangle = std::get_if<Rectangle>(&shape))
            return SetValues{{{path + "centre", valueOf(rectangle->centre + offset)}}};
        const auto* line = std::get_if<Line>(&shape);
        Value::List points;
        for (const Vec2& point : line != nullptr ? line->points : std::get<Polygon>(shape).points)
            points.push_back(valueOf(point + offset));
        return SetValues{{{path + "points", {points}}}};
    });
}

Scenario withMarker(MarkerKind kind, Scenario scenario)
{
    scenario.markers
        = {{.kind = kind, .position = scenario.world.size * 0.505, .radius = 4, .strength = 0.1}};
    return scenario;
}

Chore movingMarker(const std::string& name, const Scenario& scenario)
{
    return editing(name, scenario, [start = flat(scenario.markers.front().position)](int number) {
        return SetValues{{{"marker.0.position", valueOf(start + Vec2{0.3, 0.2} * number)}}};
    });
}

std::vector<Chore> editsAmongWalls(const Scenario& flock)
{
    const double side = flock.world.size.x();
    const Scenario mazed = among(maze(side), flock);
    // Fewer agents, or the steps' own variation would hide the edit.
    Scenario directed = withMarker(MarkerKind::Goal, mazed);
    directed.behaviour = "directed";
    directed.parameters["directed"] = flock.parameters.at("standard");
    directed.groups.front().count = 5000;
    Scenario physarum = mazed;
    physarum.behaviour = "physarum";
    physarum.parameters["physarum"]["cell_size"] = {1.0};
    physarum.groups.front().count = 5000;

    return {stepping("a step without walls", flock),
            dragging("a line of the maze", mazed),
            dragging("a pillar", among(pillars(side), flock)),
            dragging("a dyke", among(dykes(side), flock)),
            dragging("a line of the maze, directed", directed),
            dragging("a line of the maze, physarum", physarum),
            movingMarker("a predator in the maze", withMarker(MarkerKind::Predator, mazed)),
            movingMarker("an obstacle in the maze", withMarker(MarkerKind::Obstacle, mazed)),
            movingMarker("a goal in the maze, directed", directed)};
}

} // namespace

Suite flockSuite(const Folders& folders)
{
    const Scenario flock = load(folders, "flock-100k.toml");
    Suite suite = besideYardstick(flock, "flock", 1, folders);
    addIfPresent(suite, lammps(folders.references / "in.lammps"), "lmp on the PATH and in.lammps",
                 folders);
    suite.comparisons.push_back({oneThread, "LAMMPS", 6});
    for (const InstructionSet set : {InstructionSet::Avx2, InstructionSet::Baseline}) {
        if (set < supportedInstructionSet())
            suite.contenders.push_back(
                voleryOn(fmt::format("{}, {}", oneThread, nameOf(set)), flock, 1, set));
    }
    for (const auto& [name, count, mostCost] :
         {std::tuple("Volery, 400 boids", 400, 1.5),
          std::tuple("Volery, 1,000,000 boids", 1'000'000, 1.3)}) {
        suite.contenders.push_back(voleryOn(name, resized(flock, count), 1));
        suite.comparisons.push_back({name, oneThread, 1 / mostCost});
    }
    printBytesPerAgent(resized(flock, 1'000'000));
    return suite;
}

Suite extremesSuite(const Folders& folders)
{
    const Scenario flock = load(folders, "flock-100k.toml");
    Scenario ten = resized(flock, 10);
    ten.steps = 50'000;
    ten.world.size = {1000, 1000, 0};
    Scenario vast = ten;
    vast.world.size = {1e9, 1e9, 0};

    Scenario clump = flock;
    clump.steps = 1;
    clump.groups.front().region = Circle{flat(flock.world.size / 2), 1};

    // They start as the flock does, and end some twenty times as far apart.
    Scenario scattering = flock;
    scattering.world.edges = Edges::Open;
    for (const char* speed : {"min_speed", "max_speed"})
        scattering.parameters["standard"][speed] = {150.0};

    const auto inPairs = [](const std::string& name, const Scenario& scenario, double neighbours) {
        return Contender{name, [run = voleryOn(name, scenario, 1), neighbours] {
                             return run.rate() * neighbours;
                         }};
    };
    return {{voleryOn("ten agents", ten, 1), voleryOn("ten in a vast world", vast, 1),
             voleryOn("the flock", flock, 1), voleryOn("scattering", scattering, 1),
             inPairs("pairs of the flock", flock, neighbourCount(flock)),
             inPairs("pairs of one clump", clump, double(clump.groups.front().count - 1))},
            {{"ten in a vast world", "ten agents"},
             {"scattering", "the flock"},
             {"pairs of one clump", "pairs of the flock"}}};
}

Suite physarumSuite(const Folders& folders)
{
    return besideYardstick(load(folders, "physarum-1m.toml"), "physarum", 0.8, folders);
}

Suite behaviourSuite(const Folders& folders)
{
    const Catalogue& catalogue = Catalogue::installed();
    const Scenario flock = load(folders, "flock-100k.toml");
    const double reach = Simulation(flock, catalogue).state().compiled->neighbourRadius;
    Suite suite;
    fmt::print("Neighbours within the largest radius, after the last step\n");
    for (const BehaviourSchema& schema : catalogue.schemas()) {
        const Declaration& declaration = catalogue.find(schema.name)->declaration();
        if (declaration.radii.empty())
            continue;
        const Scenario scenario = creeping(flock, declaration, reach);
        fmt::print("  {:<44}{:>7.2f}\n", schema.name, neighbourCount(scenario));
        suite.contenders.push_back(voleryOn(schema.name, scenario, 1));
        if (schema.name != flock.behaviour)
            suite.comparisons.push_back({schema.name, flock.behaviour, 0.5});
    }
    return suite;
}

Suite wallsSuite(const Folders& folders)
{
    const Scenario flock = load(folders, "flock-100k.toml");
    const double side = flock.world.size.x();
    const Scenario mazed = among(maze(side), flock);
    Suite suite{.chores = editsAmongWalls(flock)};
    const auto add = [&](const std::string& name, const Scenario& scenario,
                         InstructionSet set = supportedInstructionSet()) {
        if (set == supportedInstructionSet())
            fmt::print("  {:<44}{:>7.2f}\n", name, neighbourCount(scenario));
        suite.contenders.push_back(voleryOn(name, scenario, 1, set));
    };

    fmt::print("Neighbours within the largest radius, after the last step\n");
    add("no walls", flock);
    add("maze", mazed);
    add("pillars", among(pillars(side), flock));
    add("dykes", among(dykes(side), flock));
    suite.comparisons = {{"maze", "no walls", 0.5}, {"pillars", "no walls"}, {"dykes", "no walls"}};

    const Declaration& standard = Catalogue::installed().find(flock.behaviour)->declaration();
    const double reach
        = Simulation(flock, Catalogue::installed()).state().compiled->neighbourRadius;
    add("no walls, creeping", creeping(flock, standard, reach));
    add("maze, creeping", creeping(mazed, standard, reach));
    suite.comparisons.push_back({"maze, creeping", "no walls, creeping"});

    Scenario few = among({}, {.steps = 2500, .world = flock.world});
    suite.contenders.push_back(voleryOn("400 among pillars", among(pillars(side), few), 1));
    for (const Wall& pillar : pillars(side))
        few.events.push_back({pillar.id, InsertItems{{pillar}}});
    suite.contenders.push_back(voleryOn("400, a new pillar at each step", few, 1));
    suite.comparisons.push_back({"400, a new pillar at each step", "400 among pillars"});

    if (InstructionSet::Avx2 < supportedInstructionSet()) {
        add("no walls, avx2", flock, InstructionSet::Avx2);
        add("maze, avx2", mazed, InstructionSet::Avx2);
        suite.comparisons.push_back({"maze, avx2", "no walls, avx2", 0.5});
    }
    return suite;
}

} // namespace volery::bench
