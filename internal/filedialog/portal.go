//go:build !windows && !darwin

package filedialog

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/godbus/dbus/v5"
)

// The portal is called directly. The library that Fyne brings for it reads a + in a path as a space,
// takes the answer to any dialog as its own, and panics if the dialog ends in another way than by its buttons.
const (
	portalName       = "org.freedesktop.portal.Desktop"
	portalPath       = "/org/freedesktop/portal/desktop"
	chooserInterface = "org.freedesktop.portal.FileChooser"
	requestInterface = "org.freedesktop.portal.Request"
)

// System returns the dialog of the desktop portal, or nil if there is no portal.
func System() Show {
	const patience = time.Second // the bus itself answers, so this is far more than it needs
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	bus, err := connect(ctx)
	if err != nil {
		return nil
	}
	for _, list := range []string{"ListNames", "ListActivatableNames"} {
		var names []string
		err := bus.BusObject().CallWithContext(ctx, "org.freedesktop.DBus."+list, 0).Store(&names)
		if err == nil && slices.Contains(names, portalName) {
			return showPortal
		}
	}
	return nil
}

// connect opens a connection that closes with its context. It starts no bus where there is none.
func connect(ctx context.Context) (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	if err := bus.Auth(nil); err != nil {
		return nil, err
	}
	return bus, bus.Hello()
}

// showPortal has a connection for each dialog. The portal closes the dialog when that ends.
func showPortal(ctx context.Context, request Request) ([]string, error) {
	ctx, disconnect := context.WithCancel(ctx)
	defer disconnect()
	bus, err := connect(ctx)
	if err != nil {
		return nil, errors.Join(ErrUnsupported, err)
	}
	signals := make(chan *dbus.Signal, 8)
	bus.Signal(signals)
	if err := bus.AddMatchSignal(dbus.WithMatchInterface(requestInterface)); err != nil {
		return nil, errors.Join(ErrUnsupported, err)
	}
	method, parent := chooserInterface+".OpenFile", ""
	if request.isSave() {
		method = chooserInterface + ".SaveFile"
	}
	if request.Parent != 0 {
		parent = fmt.Sprintf("x11:%x", request.Parent)
	}
	var handle dbus.ObjectPath
	portal := bus.Object(portalName, portalPath)
	call := portal.CallWithContext(ctx, method, 0, parent, request.Title, optionsOf(request))
	if err := call.Store(&handle); err != nil {
		return nil, errors.Join(ErrUnsupported, err) // a portal need not have a file chooser
	}
	for signal := range signals {
		if signal.Path == handle && signal.Name == requestInterface+".Response" {
			return pathsIn(signal)
		}
	}
	return nil, ctx.Err()
}

type portalFilter struct {
	Name  string
	Rules []portalRule
}

type portalRule struct {
	// Kind is zero for a pattern of names.
	Kind    uint32
	Pattern string
}

func optionsOf(request Request) map[string]dbus.Variant {
	options := map[string]dbus.Variant{
		"handle_token":   dbus.MakeVariant("espalier" + rand.Text()),
		"accept_label":   dbus.MakeVariant(request.Verb),
		"current_folder": dbus.MakeVariant([]byte(request.Folder + "\x00")),
	}
	if request.isSave() {
		options["current_name"] = dbus.MakeVariant(request.SaveAs)
	} else {
		options["multiple"] = dbus.MakeVariant(request.Several)
	}
	var filters []portalFilter
	for _, t := range request.Types {
		filter := portalFilter{Name: t.Title}
		for _, pattern := range t.patterns() {
			filter.Rules = append(filter.Rules, portalRule{Pattern: inAnyCase(pattern)})
		}
		filters = append(filters, filter)
	}
	if len(filters) > 0 {
		options["filters"] = dbus.MakeVariant(filters)
	}
	return options
}

// inAnyCase turns "*.csv" into "*.[cC][sS][vV]".
func inAnyCase(pattern string) string {
	var result strings.Builder
	for _, r := range pattern {
		if unicode.IsLetter(r) {
			fmt.Fprintf(&result, "[%c%c]", unicode.ToLower(r), unicode.ToUpper(r))
		} else {
			result.WriteRune(r)
		}
	}
	return result.String()
}

func pathsIn(response *dbus.Signal) ([]string, error) {
	const chosen = 0 // any other status is a way of cancelling; GTK reports Escape as "ended in another way"
	var status uint32
	var results map[string]dbus.Variant
	if err := dbus.Store(response.Body, &status, &results); err != nil || status != chosen {
		return nil, err
	}
	uris, _ := results["uris"].Value().([]string)
	var paths []string
	for _, uri := range uris {
		address, err := url.Parse(uri)
		if err != nil || address.Scheme != "file" {
			return nil, fmt.Errorf("%s is not a file on this computer", uri)
		}
		paths = append(paths, address.Path)
	}
	return paths, nil
}
