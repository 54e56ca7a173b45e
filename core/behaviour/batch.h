#pragma once

#include "volery/base/error.h"
#include "volery/behaviour/lanes.h"

#include <algorithm>
#include <string_view>

namespace volery {

/// What steering decides.
template <int D>
struct Motion {
    LaneVector<D> velocity;
    LaneVector<D> heading; ///< A unit vector, along the velocity unless that is zero.
};

/// A few agents, one in each lane, as they were before the step. `D` is the world's dimension.
/// Lanes beyond `count()` hold anything, and what is computed from them is thrown away.
template <int D>
class Batch {
public:
    Batch(const View& view, const Chunk& chunk, const BatchPlan& plan)
        : view_(view)
        , chunk_(chunk)
        , plan_(plan)
    {
    }

    const View& view() const { return view_; }
    int first() const { return plan_.first; } ///< The row of lane 0.
    int count() const { return plan_.count; }
    float dt() const { return view_.dt; }

    LaneVector<D> position() const { return load(view_.position); }
    LaneVector<D> velocity() const { return load(view_.velocity); }
    LaneVector<D> heading() const { return load(view_.heading); }

    /// Whether the engine keeps what rounding leaves out of sums, as it does while `dt` is below 1.
    bool keepsRemainders() const { return chunk_.velocityRemainder[0] != nullptr; }

    /// As `velocity() + change`, but in short steps no small change is lost to rounding. Call it
    /// once in a step, since it notes what is left over for the next.
    LaneVector<D> velocityPlus(const LaneVector<D>& change) const
    {
        if (keepsRemainders())
            store(zeroVector<D>(), chunk_.headingRemainder); // the heading follows the velocity
        return sumWith(velocity(), change, chunk_.velocityRemainder);
    }

    /// The same for `heading() + change`.
    LaneVector<D> headingPlus(const LaneVector<D>& change) const
    {
        return sumWith(heading(), change, chunk_.headingRemainder);
    }

    /// A parameter's value for each agent's group. A flag is 0 or 1, and a choice its index.
    Lanes operator[](Parameter parameter) const
    {
        if (view_.parameters->isShared(parameter))
            return Lanes(view_.parameters->value(parameter));
        return gathered(count(), [&](int lane) { return view_.value(parameter, first() + lane); });
    }

    /// Which agents have a value for an optional parameter.
    Mask has(Parameter parameter) const { return ~xsimd::isnan((*this)[parameter]); }

    Lanes operator[](ColumnKey column) const
    {
        return Lanes::load_unaligned(view_.column(column) + first());
    }

    /// Sets a column's value for after the step.
    void set(ColumnKey column, const Lanes& value) const { store(value, chunk_.column(column)); }

    /// Sets a column to its value before the step plus each of `changes` in turn. In short steps no
    /// small change is lost to rounding.
    template <typename... Changes>
    void add(ColumnKey column, const Changes&... changes) const
    {
        float* const remainders
            = chunk_.remainders.empty() ? nullptr : chunk_.remainders[column.index].data();
        Lanes value = (*this)[column];
        ((value = sumWith(value, Lanes(changes), remainders)), ...);
        set(column, value);
    }

    /// Which agents a marker affects.
    Mask heeds(const PlacedMarker& marker) const
    {
        if (marker.group < 0)
            return Mask(true);
        const auto matches = [&](int lane) { return view_.group[first() + lane] == marker.group; };
        return gathered(count(), matches) > Lanes(0);
    }

    /// From each agent to `point`, the shortest way if the edges wrap.
    LaneVector<D> offsetTo(const Vec3f& point) const
    {
        const LaneVector<D> from = position();
        const Vec3f span = view_.world.span();
        return LaneVector<D>::of([&](int axis) {
            const Lanes to(point[axis]);
            return view_.world.edges == Edges::Wrap ? wrappedOffset(from[axis], to, span[axis])
                                                    : to - from[axis];
        });
    }

    /// The period comes off the larger coordinate, which is exact, so that an offset across an edge
    /// is as precise as any other, and the opposite of the offset back.
    static Lanes wrappedOffset(const Lanes& from, const Lanes& to, float period)
    {
        const Lanes direct = to - from;
        return where(direct > Lanes(period / 2), (to - period) - from,
                     where(direct < Lanes(-period / 2), to - (from - period), direct));
    }

    /// Two independent numbers for each agent, uniform between 0 and 1 and never either. Within a
    /// step, the same purpose gives the same numbers.
    std::array<Lanes, 2> uniform(Purpose purpose) const
    {
        const auto words = threefry(view_.dice.key(purpose),
                                    WordLanes::load_unaligned(view_.id + first()), WordLanes(0U));
        const auto fraction = [this](const WordLanes& word) {
            const WordLanes one(0x3f800000U);
            const Lanes coarse = std::bit_cast<Lanes>((word >> 9) | one) - (1 - 0x1p-24F);
            if (!keepsRemainders()) [[likely]]
                return coarse;
            // The chance `rate * dt` of an event in a short step needs the word's other nine bits.
            const Lanes fine = std::bit_cast<Lanes>(((word << 23) >> 9) | one) - (1.5F - 0x1p-10F);
            return min(coarse + fine * 0x1p-23F, Lanes(1 - 0x1p-24F));
        };
        return {fraction(words[0]), fraction(words[1])};
    }

    /// With mean 0 and standard deviation 1.
    Lanes gaussian(Purpose purpose) const
    {
        const auto [size, angle] = uniform(purpose);
        return sqrt(-2.F * logarithm(size)) * direction(360.F * angle).x();
    }

    /// Not null while the agent in lane 0 is being inspected.
    Explanation* explanation() const { return chunk_.explanation; }

    /// Gives the inspector a rule's arrow. It costs nothing while nobody is inspecting.
    void show(std::string_view rule, const LaneVector<D>& vector) const
    {
        show(rule, vector, vector);
    }

    /// The same for a rule that a limit on the force may have shortened.
    void show(std::string_view rule, const LaneVector<D>& vector, const LaneVector<D>& asked) const
    {
        if (explanation() != nullptr)
            addArrow(explanation()->arrows, rule, inspected(vector), inspected(asked));
    }

    /// Gives the inspector what a limit, or noise, adds to the arrows so far, in their unit.
    void showLimit(std::string_view name, const LaneVector<D>& change) const
    {
        if (explanation() != nullptr)
            addArrow(explanation()->limits, name, inspected(change), inspected(change));
    }

    /// The vector of the agent that is being inspected.
    static Vec3 inspected(const LaneVector<D>& vector)
    {
        return Vec3::of([&](int axis) { return axis < D ? unpacked(vector[axis])[0] : 0.0; });
    }

    std::span<const Candidates> candidates() const
    {
        return chunk_.candidates.subspan(plan_.firstCandidates,
                                         plan_.endCandidates - plan_.firstCandidates);
    }

    void store(const Motion<D>& motion) const
    {
        store(motion.velocity, chunk_.velocity);
        store(motion.heading, chunk_.heading);
    }

private:
    LaneVector<D> load(const Axes<const float>& axes) const
    {
        return LaneVector<D>::of(
            [&](int axis) { return Lanes::load_unaligned(axes[axis] + first()); });
    }

    /// `remainders` is a column, or null if none are kept.
    Lanes sumWith(Lanes value, const Lanes& change, float* remainders) const
    {
        if (remainders == nullptr) [[likely]]
            return value + change;
        Lanes remainder = Lanes::load_unaligned(remainders + first());
        remainder = where(value + remainder == value, remainder); // as `validRemainder`
        addCompensated(value, remainder, change);
        store(remainder, remainders);
        return value;
    }

    LaneVector<D> sumWith(const LaneVector<D>& value, const LaneVector<D>& change,
                          const Axes<float>& remainders) const
    {
        return LaneVector<D>::of(
            [&](int axis) { return sumWith(value[axis], change[axis], remainders[axis]); });
    }

    /// It has no loop over the axes, since that would take the vector out of its registers.
    void store(const LaneVector<D>& vector, const Axes<float>& axes) const
    {
        store(vector[0], axes[0]);
        store(vector[1], axes[1]);
        if constexpr (D == 3)
            store(vector[2], axes[2]);
    }

    /// Live lanes only: the rows after them may be another thread's.
    void store(const Lanes& value, float* column) const
    {
        if (count() == laneCount)
            value.store_unaligned(column + first());
        else
            storeSome(value, count(), column + first());
    }

    [[gnu::noinline, gnu::cold]] static void storeSome(Lanes value, int count, float* to)
    {
        std::copy_n(unpacked(value).data(), count, to);
    }

    [[gnu::noinline, gnu::cold]] static void addArrow(std::vector<Explanation::Arrow>& arrows,
                                                      std::string_view name, const Vec3& vector,
                                                      const Vec3& asked)
    {
        arrows.push_back({std::string(name), vector, asked});
    }

    const View& view_;
    const Chunk& chunk_;
    const BatchPlan& plan_;
};

namespace detail {

/// Flattened, because one call left out of line moves a kernel's sums from registers to memory.
template <int D, typename Decide>
[[VOLERY_FLATTEN, gnu::noinline]] void steerIn(const View& view, const Chunk& chunk,
                                               const Decide& decide)
{
    for (const BatchPlan& plan : chunk.batches) {
        const Batch<D> batch(view, chunk, plan);
        batch.store(decide(batch));
    }
}

} // namespace detail

/// The usual body of `Behaviour::steer`: `decide` takes a `Batch<D>` and returns a `Motion<D>`.
template <typename Decide>
void steerBatches(const View& view, const Chunk& chunk, const Decide& decide)
{
    if (view.world.dimensions() == 2)
        detail::steerIn<2>(view, chunk, decide);
    else if constexpr (std::is_invocable_v<Decide, const Batch<3>&>)
        detail::steerIn<3>(view, chunk, decide);
    else
        throw RunError("The behaviour steers in 2D only, and must declare `.dimensions = {2}`.");
}

} // namespace volery
