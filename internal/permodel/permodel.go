// Package permodel keeps what is worked out from a model, without keeping the model alive.
package permodel

import (
	"maps"
	"weak"

	"github.com/madang-engine/madang/model"
)

// Cache holds a T for each model. A T must not point to its model. The zero value is ready to use.
type Cache[T any] struct {
	values map[weak.Pointer[model.Model]]T
}

// Get returns a model's value, and calls derive if this is the first time.
func (c *Cache[T]) Get(m *model.Model, derive func(*model.Model) T) T {
	key := weak.Make(m)
	value, known := c.values[key]
	if !known {
		if c.values == nil {
			c.values = map[weak.Pointer[model.Model]]T{}
		}
		maps.DeleteFunc(c.values, func(old weak.Pointer[model.Model], _ T) bool { return old.Value() == nil })
		value = derive(m)
		c.values[key] = value
	}
	return value
}
