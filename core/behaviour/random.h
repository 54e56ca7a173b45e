#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace volery {

// A random number is a function of the seed, the step, the agent's id and a purpose. There is no
// generator to share between threads or to save.

/// Names one use of randomness, such as "noise". Different purposes are independent.
struct Purpose {
    consteval Purpose(const char* name)
    {
        for (; *name != 0; ++name) // FNV-1a
            code = (code ^ static_cast<unsigned char>(*name)) * 0x100000001b3U;
    }

    std::uint64_t code = 0xcbf29ce484222325U;
};

/// Folds `value` into `digest` with the SplitMix64 finaliser, so that every bit affects every bit.
constexpr std::uint64_t mixed(std::uint64_t digest, std::uint64_t value)
{
    std::uint64_t bits = (digest ^ value) + 0x9e3779b97f4a7c15U;
    bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9U;
    bits = (bits ^ (bits >> 27)) * 0x94d049bb133111ebU;
    return bits ^ (bits >> 31);
}

/// Threefry-2x32 with 13 rounds (Salmon et al. 2011). `Word` is `std::uint32_t`, or lanes of it.
template <typename Word>
std::array<Word, 2> threefry(std::uint64_t key, Word first, Word second)
{
    const auto low = static_cast<std::uint32_t>(key);
    const auto high = static_cast<std::uint32_t>(key >> 32);
    const std::array<std::uint32_t, 3> schedule{low, high, low ^ high ^ 0x1bd11bdaU};
    static constexpr std::array<int, 8> rotations{13, 15, 26, 6, 17, 29, 16, 24};

    const auto round = [&](std::uint32_t number) {
        if (number % 4 == 0) {
            const std::uint32_t injection = number / 4;
            first = first + Word(schedule[injection % 3]);
            second = second + Word(schedule[(injection + 1) % 3] + injection);
        }
        const int rotation = rotations[number % 8];
        first = first + second;
        second = ((second << rotation) | (second >> (32 - rotation))) ^ first;
    };
    [&]<std::uint32_t... Numbers>(std::integer_sequence<std::uint32_t, Numbers...>)
    {
        (round(Numbers), ...);
    }
    (std::make_integer_sequence<std::uint32_t, 13>());
    return {first, second};
}

/// The randomness of one step of one run.
class Dice {
public:
    constexpr Dice(std::uint64_t seed, std::int64_t step)
        : digest_(mixed(mixed(0, seed), static_cast<std::uint64_t>(step)))
    {
    }

    constexpr std::uint64_t key(Purpose purpose) const { return mixed(digest_, purpose.code); }

    /// Dice whose every purpose is independent of the same purpose here.
    constexpr Dice branch(Purpose purpose) const { return {key(purpose), 0}; }

private:
    std::uint64_t digest_;
};

/// As many numbers as one agent needs for one purpose in one step, for code that is not in lanes.
class Draws {
public:
    Draws(const Dice& dice, std::uint32_t id, Purpose purpose)
        : key_(dice.key(purpose))
        , id_(id)
    {
    }

    /// In [0, 1).
    double uniform()
    {
        const auto [first, second] = threefry(key_, id_, drawn_++);
        return static_cast<double>((std::uint64_t{first} << 21) | (second >> 11)) * 0x1p-53;
    }

private:
    std::uint64_t key_;
    std::uint32_t id_;
    std::uint32_t drawn_ = 0;
};

} // namespace volery
