#pragma once

#include "volery/engine/simulation.h"
#include "volery/geometry/shapes/area.h"
#include "volery/geometry/shapes/booleans.h"
#include "volery/geometry/shapes/transform.h"
#include "volery/io/drawings/arrangement.h"
#include "volery/io/drawings/readers.h"
#include "volery/scenario/file.h"

#include <gmock/gmock.h>

namespace volery {

/// As a scenario file has it.
inline void PrintTo(const Shape& shape, std::ostream* out)
{
    const std::string toml = toToml({.walls = {{0, {}, shape}}});
    *out << toml.substr(toml.find("shape"), 400);
}

namespace drawings {

using Shapes = std::vector<Shape>;

inline Shapes shapesIn(const Drawing& drawing)
{
    Shapes shapes;
    for (const Drawing::Part& part : drawing.parts)
        shapes.insert(shapes.end(), part.shapes.begin(), part.shapes.end());
    return shapes;
}

inline Shapes shapesOf(const std::vector<Wall>& walls)
{
    Shapes shapes;
    for (const Wall& wall : walls)
        shapes.push_back(wall.shape);
    return shapes;
}

inline double areaOf(const Shapes& shapes)
{
    double twice = 0;
    for (const Polygon& polygon : united(shapes)) {
        for (const Ring& ring : oriented(rings(polygon, 0)))
            forEachSide(ring, [&](const Vec2& from, const Vec2& to) { twice += cross(from, to); });
    }
    return twice / 2;
}

/// On a page of 100 by 100.
inline Drawing svg(const std::string& body)
{
    return parseSvg("<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 100 100' "
                    "xmlns:xlink='http://www.w3.org/1999/xlink' "
                    "xmlns:inkscape='http://www.inkscape.org/namespaces/inkscape'>"
                    + body + "</svg>");
}

inline WallArrangement arranged(const Drawing& drawing, const ImportOptions& options = {},
                                const std::vector<std::string>& names = {})
{
    return arrange(drawing, partsCalled(drawing, names), options);
}

template <typename Action>
std::string refusalOf(const Action& action)
{
    try {
        action();
    } catch (const InputError& error) {
        return error.what();
    }
    return "nothing was refused";
}

/// Runs the flock, and checks at every step that each agent is in the room where it started.
inline void expectNoLeaks(const WallArrangement& arrangement)
{
    const Vec2& size = arrangement.worldSize;
    std::vector<Area> rooms;
    for (const Shape& room : subtracted(Rectangle{size / 2, size}, shapesOf(arrangement.walls)))
        rooms.emplace_back(rings(room, 0));
    const Catalogue& catalogue = Catalogue::installed();
    Simulation simulation(scenarioFor(arrangement, catalogue.schemas()), catalogue, 1);
    std::map<AgentId, std::size_t> homes;
    double travel = 0;
    for (int step = 0; step < 500; ++step) {
        const Agents& agents = simulation.state().agents;
        ASSERT_EQ(agents.count, 400);
        for (int row = 0; row < agents.count; ++row) {
            const Vec2 at = flat(widened(agents.position[row]) + simulation.state().origin);
            const auto isIn = [&](const Area& room) { return room.contains(at); };
            if (step == 0)
                homes[agents.id[row]] = std::ranges::find_if(rooms, isIn) - rooms.begin();
            ASSERT_TRUE(isIn(rooms.at(homes[agents.id[row]]))) << "at step " << step;
            travel += length(widened(agents.velocity[row])) / agents.count;
        }
        simulation.advance();
    }
    EXPECT_GT(travel, std::min(size.x(), size.y()) / 4);
}

} // namespace drawings
} // namespace volery
