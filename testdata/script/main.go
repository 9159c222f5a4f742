// Script resumes one coroutine before, during and after a game in a window.
package main

import (
	"fmt"
	"iter"
	"log"
	"slices"

	"github.com/madang-engine/madang"
)

func main() {
	next, stop := iter.Pull(slices.Values([]string{"before", "during", "after"}))
	defer stop()
	say := func() {
		word, _ := next()
		fmt.Println(word)
	}
	say()
	err := madang.Run(madang.Config{Width: 64, Height: 64}, func(s *madang.Scene) error {
		say()
		s.Quit()
		return nil
	})
	if err != nil {
		log.Fatal(err)
	}
	say()
}
