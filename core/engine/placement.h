#pragma once

#include "volery/engine/exclusion.h"

namespace volery {

/// An agent about to be added.
struct Newcomer {
    int group = 0;
    Vec3f position;
    Vec3f velocity;
    Vec3f heading;
    float lifetime = 0;
};

Vec3 randomDirection(int dimensions, Draws& draws);

/// Gives it the next id and the last row. Throws RunError once all ids have been used.
void addAgent(State& state, const Newcomer& newcomer);

/// Lets the behaviour set its columns for the agents from `firstRow` on.
void welcomeAgents(State& state, int firstRow);

/// Somewhere free in `region`, with the group's heading and the behaviour's starting speed; or
/// nothing, if so many tries find no free place.
std::optional<Newcomer> newcomerIn(const State& state, int group, const Region& region,
                                   const Vacancies& vacancies, Draws& draws, int tries);

/// A child on its parent, heading within `spread` degrees of it. While cells are exclusive it
/// starts one cell along that heading instead, and is nothing if the way there would kill it.
std::optional<Newcomer> childOf(const State& state, int parentRow, double spread, Draws& draws);

/// Adds `count` agents at random in `region`, or else in the group's own. Throws InputError if
/// there is no free space there, or not enough memory.
void scatterAgents(State& state, int group, std::int64_t count, const std::optional<Shape>& region);

/// Adds a group's starting agents: in `region` if there is one, else as the group says. Returns how
/// many given agents had to be moved out of walls.
int placeGroup(State& state, int group, const std::optional<Shape>& region = std::nullopt);

/// Throws InputError for `path` unless there is memory for `count` more agents.
void requireMemoryFor(const State& state, std::int64_t count, const std::string& path);

} // namespace volery
