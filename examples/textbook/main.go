// Command textbook simulates cases that mechanics can solve or that have been measured, and prints both answers as the
// tables in docs/water.md. With -plots it also draws that page's plots.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
)

const g, tick = 9.81, 1.0 / 60

func main() {
	folder := flag.String("plots", "", "draw the plots into this `folder`")
	flag.Parse()
	trials := runTrials()
	fmt.Print(mechanics(), "\n", trials.table())
	if *folder == "" {
		return
	}
	for _, p := range trials.plots {
		if err := os.WriteFile(filepath.Join(*folder, p.file), []byte(p.svg()), 0o600); err != nil {
			log.Fatal(err)
		}
	}
}
