#pragma once

namespace volery {

// A float and its remainder, which is what rounding has left out of it, together hold about 14
// digits. That lets a million changes add up although each is too small for the float alone.

/// Adds `change` to `value + remainder`, and leaves the nearest float in `value`. It uses Knuth's
/// two-sum, so either term may be the larger. `Number` is `float`, or lanes of it.
template <typename Number>
void addCompensated(Number& value, Number& remainder, const Number& change)
{
    const Number sum = value + change;
    const Number taken = sum - value;
    const Number lost = ((value - (sum - taken)) + (change - taken)) + remainder;
    value = sum + lost;
    remainder = lost - (value - sum);
}

/// A value may be set without a thought for its remainder. One that is then too large to have been
/// rounded away belongs to the earlier value, and counts as zero.
inline float validRemainder(float value, float remainder)
{
    return value + remainder == value ? remainder : 0;
}

} // namespace volery
