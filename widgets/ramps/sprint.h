#pragma once

#include <QObject>

#include <optional>

namespace volery {

class Document;
class Playback;

/// Runs at full speed up to a step, and then as fast as before. It gives way to a speed that the
/// user chooses meanwhile.
class Sprint : public QObject {
public:
    Sprint(Document& document, Playback& playback);

    void runTo(std::int64_t step);
    bool isOn() const { return earlierSpeed_.has_value(); }

    /// Goes back to the earlier speed now.
    void end();

    /// The speed that the user has chosen, whether or not a sprint is on.
    double usualSpeed() const;

private:
    void setSpeed(double stepsPerSecond);

    Document& document_;
    std::optional<double> earlierSpeed_;
    std::int64_t last_ = 0;
};

} // namespace volery
