#include "volery/run/summary_readings.h"

#include "volery/metrics/metric.h"

namespace volery {

std::vector<Reading> summaryReadings(FrameSource& source)
{
    std::vector<Reading> readings = source.sample().readings;
    Meter meter(flowsAmong(source.metricNames()));
    meter.mark(State{});
    const std::vector<Reading> whole = meter.measure(source.state(), source.workers());
    for (std::size_t index = 0, flow = 0; index < readings.size(); ++index) {
        if (isFlow(source.metricNames()[index]))
            readings[index] = whole[flow++];
    }
    return readings;
}

} // namespace volery
