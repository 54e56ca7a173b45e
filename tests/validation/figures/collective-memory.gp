set xlabel "orientation_radius"
set yrange [0:1]
set key tmargin center horizontal

do for [space in "3d 2d"] {
    data = "hysteresis-" . space . ".txt"
    set output "hysteresis-" . space . ".svg"
    set multiplot layout 1,2
    do for [metric = 1:2] {
        set ylabel word("polarisation milling", metric)
        set xrange [1:(space eq "3d" ? 5 : 14)]
        plot for [band = 1:(space eq "3d")] '+' using (2.5 + 0.75 * ($1 - 1) / 4):(1) \
                with filledcurves x1 fillstyle solid noborder linecolor "#e8e8e8" \
                title "published rise", \
            data index 0 using 1:metric + 1 with linespoints linetype 1 title "going up", \
            data index 1 using 1:metric + 1 with linespoints linetype 2 title "coming down"
    }
    unset multiplot
}
