#pragma once

#include "volery/behaviour/behaviour.h"

#include <xsimd/xsimd.hpp>

#include <bit>
#include <limits>
#include <numbers>

// Inlines all of a function's calls, except under AddressSanitizer: a kernel would take minutes to
// compile.
#ifdef __SANITIZE_ADDRESS__
#define VOLERY_FLATTEN
#else
#define VOLERY_FLATTEN gnu::flatten
#endif

namespace volery {

// Each SIMD lane is one agent. Everything here is built from operations that IEEE 754 rounds
// exactly, lane by lane, so an agent's result does not depend on the width or on its lane mates.
// xsimd's own sin, log and exp do not promise that.

#if defined(__AVX512F__)
using Architecture = xsimd::avx512dq;
#elif defined(__AVX2__)
using Architecture = xsimd::avx2;
#elif defined(__aarch64__)
using Architecture = xsimd::neon64;
#else
using Architecture = xsimd::sse2;
#endif

using Lanes = xsimd::batch<float, Architecture>;
using Mask = xsimd::batch_bool<float, Architecture>;
using WordLanes = xsimd::batch<std::uint32_t, Architecture>;
static_assert(Lanes::size == laneCount);

template <int D>
using LaneVector = Vector<Lanes, D>;

using xsimd::abs;
using xsimd::any;
using xsimd::max;
using xsimd::min;
using xsimd::sqrt;

/// `yes` in the lanes where `mask` holds, and `no` in the others.
inline Lanes where(const Mask& mask, const Lanes& yes, const Lanes& no)
{
    return xsimd::select(mask, yes, no);
}

inline Lanes where(const Mask& mask, const Lanes& yes)
{
#if defined(__AVX512F__)
    return where(mask, yes, Lanes(0));
#else
    return yes & std::bit_cast<Lanes>(mask);
#endif
}

template <int D>
LaneVector<D> where(const Mask& mask, const LaneVector<D>& yes, const LaneVector<D>& no)
{
    return LaneVector<D>::of([&](int axis) { return where(mask, yes[axis], no[axis]); });
}

template <int D>
LaneVector<D> where(const Mask& mask, const LaneVector<D>& yes)
{
    return LaneVector<D>::of([&](int axis) { return where(mask, yes[axis]); });
}

/// The quickest way to add up neighbours. `sum` must have started at zero.
inline void addWhere(const Mask& mask, Lanes& sum, const Lanes& value)
{
    if constexpr (laneCount == 16)
        sum = where(mask, sum + value, sum);
    else
        sum += where(mask, value);
}

template <int D>
void addWhere(const Mask& mask, LaneVector<D>& sum, const LaneVector<D>& value)
{
    addWhere(mask, sum[0], value[0]);
    addWhere(mask, sum[1], value[1]);
    if constexpr (D == 3)
        addWhere(mask, sum[2], value[2]);
}

/// As `addWhere` with `vector * scale`, for a finite `vector`, in fewer operations.
template <int D>
void addScaledWhere(const Mask& mask, LaneVector<D>& sum, const LaneVector<D>& vector,
                    const Lanes& scale)
{
    if constexpr (laneCount == 16)
        addWhere(mask, sum, vector * scale);
    else
        sum = sum + vector * where(mask, scale);
}

/// Counts in each lane, in one operation for each mask.
class LaneCount {
public:
    void add(const Mask& mask)
    {
#if defined(__AVX512F__)
        count_ = xsimd::select(std::bit_cast<Whole::batch_bool_type>(mask), count_ + 1, count_);
#else
        count_ -= std::bit_cast<Whole>(mask);
#endif
    }

    Lanes total() const
    {
        return xsimd::batch_cast<float>(count_);
    }

private:
    using Whole = xsimd::batch<std::int32_t, Architecture>;

    Whole count_ = Whole(0);
};

template <int D>
LaneVector<D> zeroVector()
{
    return LaneVector<D>::of([](int) { return Lanes(0); });
}

/// 0, 1, 2, ...
inline WordLanes laneNumbers()
{
    static constexpr std::array<std::uint32_t, 16> numbers{0, 1, 2,  3,  4,  5,  6,  7,
                                                           8, 9, 10, 11, 12, 13, 14, 15};
    return WordLanes::load_unaligned(numbers.data());
}

/// The values `value(0)`, `value(1)`, ... in the first `count` lanes, and zero in the rest.
template <typename Function>
Lanes gathered(int count, const Function& value)
{
    std::array<float, laneCount> values{};
    for (int lane = 0; lane < count; ++lane)
        values[lane] = value(lane);
    return Lanes::load_unaligned(values.data());
}

inline std::array<float, laneCount> unpacked(const Lanes& lanes)
{
    return std::bit_cast<std::array<float, laneCount>>(lanes);
}

/// The size of a vector's largest component.
template <int D>
Lanes largest(const LaneVector<D>& v)
{
    return max(max(abs(v[0]), abs(v[1])), abs(v[D - 1]));
}

template <int D>
Mask isNonZero(const LaneVector<D>& v)
{
    return largest(v) > Lanes(0);
}

template <int D>
struct Polar {
    LaneVector<D> direction; ///< Zero for the zero vector.
    Lanes length;
};

/// Scales by a power of two first, so that it holds for vectors whose squares would overflow or
/// vanish.
template <int D>
Polar<D> polar(const LaneVector<D>& v)
{
    const WordLanes exponent = std::bit_cast<WordLanes>(largest(v)) & WordLanes(0x7f800000U);
    const auto scale = std::bit_cast<Lanes>(WordLanes(0x7f000000U) - exponent);
    const LaneVector<D> scaled = v * scale;
    const Lanes size = sqrt(dot(scaled, scaled));
    return {scaled / where(size > Lanes(0), size, Lanes(1)), size / scale};
}

template <int D>
LaneVector<D> unit(const LaneVector<D>& v)
{
    return polar(v).direction;
}

/// The nearest whole number, for sizes below four million.
inline Lanes nearestWhole(const Lanes& value)
{
    const Lanes shift(0x1.8p23F);
    return (value + shift) - shift;
}

/// The cosine and sine of an angle. Exact at right angles.
inline LaneVector<2> direction(const Lanes& degrees)
{
    const Lanes quarters = nearestWhole(degrees / 90.F);
    const Lanes x = (degrees - quarters * 90.F) * (std::numbers::pi_v<float> / 180);
    const Lanes x2 = x * x;
    const Lanes cosine
        = 1.F + x2 * (-1.F / 2 + x2 * (1.F / 24 + x2 * (-1.F / 720 + x2 * (1.F / 40320))));
    const Lanes sine
        = x + x * x2 * (-1.F / 6 + x2 * (1.F / 120 + x2 * (-1.F / 5040 + x2 * (1.F / 362880))));

    const Lanes quadrant = quarters - 4.F * nearestWhole(quarters * 0.25F); // -2 to 2
    const LaneVector<2> near{cosine, sine};
    return where(abs(quadrant) == Lanes(1), perpendicular(near) * quadrant,
                 near * (1.F - abs(quadrant)));
}

/// The natural logarithm of a positive, normal number.
inline Lanes logarithm(const Lanes& value)
{
    // Split into 2^exponent * m, with m between the square roots of 1/2 and 2.
    const WordLanes rootOfHalf(0x3f3504f3U);
    const WordLanes bits = std::bit_cast<WordLanes>(value) + (WordLanes(0x3f800000U) - rootOfHalf);
    const Lanes exponent
        = std::bit_cast<Lanes>((bits >> 23) | WordLanes(0x4b000000U)) - (0x1p23F + 127);
    const Lanes m = std::bit_cast<Lanes>((bits & WordLanes(0x007fffffU)) + rootOfHalf);

    const Lanes s = (m - 1.F) / (m + 1.F);
    const Lanes s2 = s * s;
    const Lanes series = 2.F + s2 * (2.F / 3 + s2 * (2.F / 5 + s2 * (2.F / 7 + s2 * (2.F / 9))));
    return exponent * std::numbers::ln2_v<float> + s * series;
}

/// 1 - exp(-x), by a series for a small part of x that is then doubled up. It is precise for
/// a tiny x, and the C library's would not give the same bits on every machine.
inline Lanes faded(const Lanes& x)
{
    constexpr int doublings = 8;
    const Lanes part = min(x, Lanes(20)) * (1.F / (1 << doublings));
    Lanes result = part * (1.F - part * (0.5F - part * (1.F / 6)));
    for (int doubling = 0; doubling < doublings; ++doubling)
        result *= 2.F - result;
    return result;
}

} // namespace volery
