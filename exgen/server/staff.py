"""The staff's pages."""

from fastapi import APIRouter

router = APIRouter(prefix="/staff", include_in_schema=False)
