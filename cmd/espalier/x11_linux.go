//go:build cgo

package main

// The clipboard package loads libX11.so, a name that only a package for developers installs.
// The linker sends its call here, to load the same library by the name that every desktop has.

/*
#cgo LDFLAGS: -Wl,--wrap=dlopen -ldl
#include <string.h>

void *__real_dlopen(const char *name, int flags);

void *__wrap_dlopen(const char *name, int flags) {
	if (name != NULL && strcmp(name, "libX11.so") == 0) {
		name = "libX11.so.6";
	}
	return __real_dlopen(name, flags);
}
*/
import "C"
