#include "widgets/recording/record_settings.h"

#include "widgets/controls/theme.h"
#include "widgets/document/document.h"

#include <QSettings>

namespace volery {

namespace {

constexpr auto themeKey = "record/themeOfWindow";
constexpr auto formatKey = "record/format";
constexpr auto stepsKey = "record/stepsPerFrame";

} // namespace

RecordSettings RecordSettings::of(const Document& document)
{
    const QSettings kept;
    RecordSettings settings{document.setUp().video};
    settings.hasWindowsTheme
        = kept.value(themeKey, true).toBool() && settings.video.theme == VideoSettings{}.theme;
    settings.format
        = VideoFormat(std::clamp(kept.value(formatKey).toInt(), 0, int(VideoFormat::Frames)));
    settings.stepsPerFrame = std::max(kept.value(stepsKey).toLongLong(), 1LL);
    return settings;
}

void RecordSettings::keep(Document& document) const
{
    QSettings kept;
    kept.setValue(themeKey, hasWindowsTheme);
    kept.setValue(formatKey, int(format));
    kept.setValue(stepsKey, qint64{stepsPerFrame});
    if (video != document.setUp().video)
        document.presentation().setVideo(video);
}

VideoSettings RecordSettings::videoIn(const Theme& window) const
{
    VideoSettings result = video;
    if (hasWindowsTheme && &window == &Theme::light())
        result.theme = VideoSettings::Theme::Light;
    return result;
}

const char* suffixOf(VideoFormat format)
{
    constexpr std::array suffixes{"mp4", "webm", "gif", ""};
    return suffixes[int(format)];
}

} // namespace volery
