// Code generated from package crowd by go generate. DO NOT EDIT.
#pragma once

// posesKeptWord is all that a vertex shader reads of those.
#define POSES_KEPT_WORD 6u // 
